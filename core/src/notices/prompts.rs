//! What agents are told.

use crate::model::{PhaseCheck, Plan};

/// `output` is whole, unlike the error in the record: the cause of a failed build is often at its start.
pub(crate) fn repair_prompt(
    plan: &Plan,
    check: &PhaseCheck,
    limit: u32,
    command: Option<&str>,
    output: &str,
) -> String {
    let PhaseCheck { phase, repairs, .. } = check;
    let in_phase = plan.tasks.iter().filter(|task| task.phase.as_ref() == Some(phase));
    let tasks: String =
        in_phase.map(|task| format!("- {} {} ({})\n", task.id, task.title, task.status)).collect();
    let command =
        command.map(|command| format!("The command that failed:\n{command}\n\n")).unwrap_or_default();
    format!(
        "The check after phase {phase} of the plan \"{}\" failed. This is repair {repairs} of {limit}.\n\
         Find the cause and fix it. Do not weaken the check, and do not start other tasks.\n\n\
         The phase's tasks:\n{tasks}\n{command}The check's output:\n{}\n",
        plan.name,
        output.trim_end(),
    )
}
