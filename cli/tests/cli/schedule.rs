//! The printed weekly jobs, run as their schedulers would run them.

use crate::harness::{Repo, Server, days_ago, run};

#[test]
fn the_cron_line_runs_from_anywhere_whatever_the_folder_is_called() {
    let repo = Repo::new();
    repo.at(&days_ago(100)).branch("claude/old");
    let folder = "../it's 100% $(odd)";
    repo.git(&["worktree", "add", "--quiet", "--detach", folder]);
    let line = repo.cd(folder).ok(&["schedule", "--branches", "claude/*"]);
    let command = line.strip_prefix("0 3 * * 0 ").unwrap();
    assert_eq!(command.matches('%').count(), command.matches(r"\%").count());

    let job = run(
        repo.cd("../home")
            .program("/bin/sh")
            .env("PATH", "/nowhere")
            .args(["-c", &command.replace(r"\%", "%")]),
        b"",
    )
    .ok();
    assert!(job.stdout.contains("will be archived"), "{}", job.text());
    assert!(repo.rev("claude/old").is_some(), "the warning comes first");
}

#[test]
fn the_workflow_has_the_whole_history_and_may_write() {
    let repo = Repo::new();
    insta::assert_snapshot!(repo.ok(&["schedule", "github", "--branches", "claude/*"]));
    for pattern in ["a\n- run: evil", "${{ secrets.KEY }}"] {
        repo.refused(&["schedule", "github", "--branches", pattern], "invalid_input");
    }
}

#[test]
fn the_workflow_can_install_this_version_from_a_registry() {
    let repo = Repo::new();
    for (registry, install) in
        [("pypi", "pipx install planward-cli=="), ("npm", "npm install --global planward-cli@")]
    {
        let workflow = repo.ok(&["schedule", "github", "--package", registry]);
        let step = format!("        run: {install}{}\n      - run: |\n", env!("CARGO_PKG_VERSION"));
        assert!(workflow.contains(&step) && !workflow.contains("PLANWARD_SOURCE"), "{workflow}");
    }
    repo.run(&["schedule", "cron", "--package", "npm"]).exits(2);
}

#[test]
fn a_long_path_is_cut_to_what_cron_takes_but_keeps_gits_folder() {
    let repo = Repo::new();
    let folders = (0..30).map(|number| repo.sandbox.join(format!("a-tool-with-a-long-name-{number}")));
    let folders: Vec<_> = folders.inspect(|folder| std::fs::create_dir(folder).unwrap()).collect();
    let path = std::env::join_paths(folders.iter().chain([&repo.sandbox.join("bin"), &".".into()])).unwrap();
    let line = repo.portable(&repo.env("PATH", path).ok(&["schedule"]));
    assert!(
        line.contains("name-0:") && line.contains(":$SANDBOX/bin") && !line.contains("name-29"),
        "{line}"
    );
    assert!(!line.contains(":."), "{line}");
}

#[test]
fn a_strict_job_fails_when_git_the_remote_or_a_channel_refuses_but_not_for_a_hold() {
    let (repo, server) = (Repo::new(), Server::start());
    repo.git(&["init", "--quiet", "--bare", "--template=", "../remote.git"]);
    repo.git(&["remote", "add", "origin", "../remote.git"]);
    repo.at(&days_ago(100)).branch("plan/old");
    repo.git(&["push", "--quiet", "origin", "main", "plan/old"]);
    let job = ["cleanup", "--auto", "--confirm", "--strict"];

    for hook in [".git/hooks/reference-transaction", "../remote.git/hooks/update"] {
        let hook = repo.script(hook, "exit 1");
        assert_eq!(repo.run(&[&job[..], &["--json"]].concat()).exits(1).json()["wasRefused"], true);
        repo.ok(&job[..3]);
        std::fs::remove_file(hook).unwrap();
    }
    repo.git(&["config", "remote.origin.url", "../gone.git"]);
    repo.run(&job).exits(1);
    repo.git(&["config", "remote.origin.url", "../remote.git"]);

    repo.git(&["switch", "--quiet", "plan/old"]);
    assert!(repo.ok(&job).contains("checked out"));
    repo.git(&["switch", "--quiet", "main"]);
    repo.at(&days_ago(70)).branch("plan/stale");
    server.will_answer(&["500 Internal Server Error"]);
    let repo = repo.env("PLANWARD_WEBHOOK_URL", &server.url);
    repo.run(&job).exits(1);
    repo.ok(&job);
}
