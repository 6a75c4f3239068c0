//! Turns the dependencies that a file declares into task ids, and refuses a cycle.

use super::draft::{Draft, one_line};
use crate::model::{Error, ErrorCode, Result};
use crate::order::Order;

pub(super) const MAX_DEPENDENCIES: usize = 1_000_000;
/// How much of a long cycle an error spells out.
const MAX_CYCLE_SHOWN: usize = 10;

/// That a task waits for the task `on`, or for all from `on` through another.
pub(super) struct Dependency {
    pub task: usize,
    pub at: usize,
    pub on: String,
    pub through: Option<String>,
}

/// For each task, the indices of those that it waits for, and where the file says so.
type Graph = Vec<Vec<(usize, usize)>>;

pub(super) fn resolve(draft: &mut Draft) -> Result<()> {
    let graph = graph(draft)?;
    if let Some((cycle, at)) = find_cycle(&graph) {
        return Err(cycle_error(draft, &cycle, at));
    }
    for (index, edges) in graph.iter().enumerate() {
        let ids = edges.iter().filter_map(|&(on, _)| Some(draft.task(on)?.id.clone())).collect();
        if let Some(task) = draft.outline.tasks.get_mut(index) {
            task.depends_on = ids;
        }
    }
    Ok(())
}

fn graph(draft: &mut Draft) -> Result<Graph> {
    let mut graph = vec![Vec::new(); draft.outline.tasks.len()];
    let mut count = 0;
    for Dependency { task, at, on, through } in std::mem::take(&mut draft.dependencies) {
        let Some(first) = draft.index_of(&on) else {
            draft.warn(at, format!("no task has the id {}, so that dependency is ignored", one_line(&on)));
            continue;
        };
        let last = through.and_then(|id| draft.index_of(&id)).unwrap_or(first).max(first);
        count += last - first + 1;
        if count > MAX_DEPENDENCIES {
            return Err(draft.file.over_limit(at, MAX_DEPENDENCIES, "dependencies"));
        }
        if let Some(edges) = graph.get_mut(task) {
            // A range that takes in the task itself means all the others.
            edges.extend((first..=last).filter(|&on| on != task || first == last).map(|on| (on, at)));
        }
    }
    for edges in &mut graph {
        edges.order();
        edges.dedup_by_key(|&mut (on, _)| on);
    }
    Ok(graph)
}

/// A depth-first search on a stack of its own, as a chain may be as long as the plan.
fn find_cycle(graph: &Graph) -> Option<(Vec<usize>, usize)> {
    let mut unexplored: Vec<_> = graph.iter().map(|edges| edges.iter()).collect();
    let mut on_path = vec![false; graph.len()];
    for start in 0..graph.len() {
        let mut path = vec![start];
        while let Some(&task) = path.last() {
            let edge = unexplored.get_mut(task)?.next();
            *on_path.get_mut(task)? = edge.is_some();
            match edge {
                Some(&(on, at)) if *on_path.get(on)? => {
                    let cycle = path.into_iter().skip_while(|&earlier| earlier != on);
                    return Some((cycle.chain([on]).collect(), at));
                }
                Some(&(on, _)) => path.push(on),
                None => path.truncate(path.len() - 1),
            }
        }
    }
    None
}

fn cycle_error(draft: &Draft, cycle: &[usize], at: usize) -> Error {
    let mut ids: Vec<&str> = cycle.iter().filter_map(|&index| Some(draft.task(index)?.id.as_str())).collect();
    if ids.len() > MAX_CYCLE_SHOWN {
        ids.splice(MAX_CYCLE_SHOWN / 2..ids.len() - 2, ["…"]);
    }
    let message = format!("a dependency cycle: {}", ids.join(" → "));
    draft.file.error(ErrorCode::DependencyCycle, at, &message, "Remove one of these dependencies.")
}
