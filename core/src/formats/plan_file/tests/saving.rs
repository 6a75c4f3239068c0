//! Files as people, editors and shells leave them.

use super::*;

#[test]
fn encodings_line_ends_and_tabs_change_nothing() {
    // A task's details keep their tabs, which code may need.
    let shown = |bytes: &[u8]| format!("{:?}", read(&source(bytes)).unwrap()).replace("\\t", "  ");
    for (format, text) in SAMPLES {
        for save in SAVES.into_iter().filter(|save| can_save(format, *save)) {
            assert_eq!(shown(&save(text)), shown(text.as_bytes()));
        }
    }
}

#[test]
fn bullets_and_what_stands_above_change_no_task() {
    let edits: [fn(&str) -> String; 8] = [
        |text| text.replace("- [", "* ["),
        |text| text.replace(' ', "\u{A0}"),
        |text| {
            text.lines()
                .map(|line| {
                    if line.contains(' ') {
                        format!("\x1b[1;32m{line}\x1b[0m\n")
                    } else {
                        format!("{line}\n")
                    }
                })
                .collect()
        },
        |text| text.replace("- [", "+   ["),
        |text| text.replace("- [", "1. ["),
        |text| text.replace("[ ]", "[]"),
        |text| format!("---\ntitle: Notes\ntags:\n  - [a]\n---\n{text}"),
        |text| format!("# Notes\n\nExported on Monday.\n\n{text}"),
    ];
    for (format, text) in SAMPLES
        .into_iter()
        .filter(|(format, text)| !text.starts_with(['{', '-']) && *format != PlanFormat::Bmad)
    {
        for edit in edits {
            assert_eq!(listing(&outline(&edit(text))), listing(&outline(text)), "{format}");
        }
    }
}

#[test]
fn a_rule_at_the_top_is_not_front_matter() {
    assert_eq!(ids("---\nNote: soon\n- [ ] A\n---\n- [ ] B\n"), ["1", "2"]);
}

#[test]
fn a_fence_that_never_closes_hides_no_task() {
    let document =
        read(&source("- [x] A\n```sh\nmake\n- [ ] B\n```sh\n- [ ] example\n```\n- [ ] C\n")).unwrap();
    assert_eq!(document.plans[0].tasks.iter().map(|task| &task.title).collect::<Vec<_>>(), ["A", "B", "C"]);
    assert_eq!(
        document.warnings,
        ["file, line 2: this block is never closed, so what follows is read as plan"]
    );
}

#[test]
fn a_repeated_id_gets_a_warning_and_keeps_its_task() {
    let document = read(&source("- [x] T001 A\n- [ ] T001 B\n- [ ] T001 C\n")).unwrap();
    assert_eq!(
        listing(&document.plans[0]),
        [r#"T001 completed "A""#, r#"T001_2 pending "B""#, r#"T001_3 pending "C""#]
    );
    assert_eq!(document.warnings[0], "file, line 2: the id T001 is repeated, so this task is T001_2");
}

#[test]
fn a_position_never_takes_a_written_id() {
    assert_eq!(ids("- [ ] A\n- [ ] 1. B\n- [ ] C\n"), ["2", "1", "3"]);
}

#[test]
fn what_cannot_be_understood_gets_a_warning_with_its_line() {
    let text = "{\"planState\": \"napping\",\n\"tasks\": [{\"id\": \"1\", \"status\": \"meh\",\n\
                \"startedAt\": \"03/04/2026\",\n\"dependencies\": [\"7\"]}]}";
    let document = read(&source(text)).unwrap();
    assert_eq!(listing(&document.plans[0]), [r#"1 pending """#]);
    let starts = [
        "1: planState is ignored",
        "2: the status \"meh\"",
        "3: startedAt is ignored",
        "4: no task has the id 7",
    ];
    assert_eq!(document.warnings.len(), starts.len());
    for (warning, start) in document.warnings.iter().zip(starts) {
        assert!(warning.starts_with(&format!("file, line {start}")), "{warning}");
    }
}

#[test]
fn a_whole_number_may_have_a_point() {
    let text = r#"{"tasks": [{"id": 1.0}, {"id": 2, "dependencies": [1.0]}]}"#;
    assert_eq!(listing(&outline(text)), [r#"1 pending """#, r#"2 pending "" after=1"#]);
}

#[test]
fn a_tick_within_a_title_is_not_a_done_mark() {
    assert_eq!(
        listing(&outline("## Files\n### Task 1: Show ✅ on success")),
        [r#"1 pending "Show ✅ on success""#]
    );
}

#[test]
fn warnings_are_capped() {
    let warnings = read(&source(&"- [ ] T001 A\n".repeat(101))).unwrap().warnings;
    assert_eq!(warnings[MAX_WARNINGS..], ["file: and 80 more"]);
}

#[test]
fn control_characters_do_not_reach_a_terminal() {
    let text = r#"{"stories": [{"id": "a\nb", "title": "x\u001b[2Jy"}]}"#;
    assert_eq!(listing(&outline(text)), [r#"a b pending "xy""#]);
}
