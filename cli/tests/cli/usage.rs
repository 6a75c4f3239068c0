//! The command line itself.

use crate::harness::Repo;

#[test]
fn a_usage_error_exits_2_with_a_code_a_cause_and_a_hint() {
    let repo = Repo::folder();
    let ran = repo.run(&["stats"]).exits(2);
    assert!(ran.stdout.is_empty());
    assert!(
        ran.stderr.starts_with("error[usage]: unrecognized subcommand 'stats'\nhint: "),
        "{}",
        ran.stderr
    );

    let wrong: [&[&str]; 8] = [
        &[],
        &["task"],
        &["task", "fail", "1.1"],
        &["abandon", "--keep", "--delete"],
        &["archive", "--retention", "soon"],
        &["retry", "phase"],
        &["recover"],
        &["status", "a", "--plan", "b"],
    ];
    for args in wrong {
        let error = &repo.run(&[&["--json"], args].concat()).exits(2).json()["error"];
        assert_eq!(error["code"], "usage");
        assert!(error["message"] != "" && error["hint"] != "", "{error}");
    }
}

#[test]
fn every_subcommand_has_an_example_in_its_help() {
    let repo = Repo::folder();
    let help = repo.ok(&["--help"]);
    let names = crate::harness::subcommands(&help);
    assert!(help.contains("Run a plan:\n  run ") && names.ends_with(&["completions"]), "{help}");
    for name in names {
        let help = repo.ok(&[name, "--help"]);
        assert!(help.split("Example").nth(1).is_some_and(|examples| examples.contains(name)), "{help}");
    }
}

#[test]
fn bash_accepts_the_completion_script() {
    let repo = Repo::folder();
    repo.write("completions", repo.ok(&["completions", "bash"]));
    let complete = "source completions; COMP_WORDS=(planward aba); COMP_CWORD=1; _planward planward aba planward; \
                    echo ${COMPREPLY[*]}";
    assert_eq!(
        crate::harness::run(repo.program("bash").args(["-c", complete]), b"").ok().stdout,
        "abandon\n"
    );
}
