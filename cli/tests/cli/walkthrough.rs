//! The manual's walkthrough, step by step.

use crate::harness::{Repo, run};

const PAGE: &str = include_str!("../../../docs/walkthrough.md");

fn blocks(language: &str) -> Vec<&'static str> {
    PAGE.split(&format!("```{language}\n")).skip(1).filter_map(|rest| rest.split("```").next()).collect()
}

#[test]
fn each_step_prints_what_the_page_shows() {
    let (folder, steps, outputs) = (Repo::folder(), blocks("sh"), blocks("text"));
    assert_eq!(steps.len(), outputs.len());
    for (step, shown) in steps.into_iter().zip(outputs) {
        let ran = run(folder.program("sh").args(["-ec", step]), b"");
        let printed = ran.text();
        assert!(shown.lines().all(|line| printed.contains(line)), "{step}\n{printed}");
    }
    assert_eq!(folder.git(&["branch", "--show-current"]), "plan/greeting");
}
