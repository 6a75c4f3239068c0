//! Real agents' output, from the folder that `PLANWARD_CORPUS` names.

#![allow(clippy::disallowed_methods, reason = "the test reads files; the core does not")]

use planward_core::StreamFormat;

use crate::watch;

#[test]
#[ignore = "needs PLANWARD_CORPUS"]
fn every_real_stream_is_read_and_raises_no_alarm() {
    let corpus = std::env::var("PLANWARD_CORPUS").unwrap();
    let folders = [
        ("claude-code", StreamFormat::Claude, r#""type":"tool_result""#),
        ("codex-exec", StreamFormat::Codex, r#""type":"item.completed""#),
    ];
    for (folder, format, result_marker) in folders {
        let files: Vec<_> = std::fs::read_dir(format!("{corpus}/streams/{folder}")).unwrap().collect();
        assert!(!files.is_empty());
        for file in files {
            let path = file.unwrap().path();
            let output = std::fs::read_to_string(&path).unwrap();
            let is_speech =
                |line: &&str| line.contains(r#""agent_message""#) || line.contains(r#""reasoning""#);
            let results =
                output.lines().filter(|line| line.contains(result_marker) && !is_speech(line)).count();

            let report = watch(&output);
            assert_eq!(
                (report.format, report.steps as usize, report.unread_lines),
                (format, results, 0),
                "{path:?}"
            );
            assert_eq!((report.reason, report.provider.wait), (None, None), "{path:?}");
            assert!(!report.provider.result.is_some_and(|result| result.failed), "{path:?}");
        }
    }
}
