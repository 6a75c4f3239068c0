//! Limits on cost, tokens and time. They count what agents report, from a plan's first run until one completes.

use serde::{Deserialize, Serialize};

use super::halt::Halt;
use super::{Pass, Run};
use crate::formats::presets::Preset;
use crate::formats::stream::turn;
use crate::from_json::FromJson;
use crate::model::{Dollars, JobEnd, RunEvent, RunOutcome, RunStep, Timestamp, Usage};
use crate::notices::budget as words;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, FromJson)]
#[serde(rename_all = "camelCase", default)]
pub(super) struct Spent {
    /// By the agents that have ended.
    settled: Usage,
    /// By the latest agent so far, which stands if its end is never heard of.
    running: Usage,
    millis: i64,
    /// Up to when the time is counted. Absent between runs.
    counted_at: Option<Timestamp>,
    /// Whether an agent has ended since the run was last started.
    has_had_agent: bool,
    /// Whether the latest agent since that start reported no cost, although cost is limited.
    lacks_cost: bool,
    /// Whether it reported no tokens, although they are limited.
    lacks_tokens: bool,
}

impl Spent {
    pub(super) fn is_nothing(&self) -> bool {
        *self == Self::default()
    }

    fn usage(&self) -> Usage {
        self.settled.plus(self.running)
    }
}

impl Run {
    pub(super) fn out_of_time_at(&self) -> Option<Timestamp> {
        let left = (i64::from(self.options.max_seconds?) * 1000).saturating_sub(self.spent.millis);
        Timestamp::from_unix_millis(self.spent.counted_at?.unix_millis().saturating_add(left.max(0))).ok()
    }

    pub(super) fn cost_left(&self) -> Option<Dollars> {
        Some(self.options.max_cost?.minus(self.spent.usage().cost_usd.unwrap_or_default()))
    }
}

impl Pass<'_> {
    pub(super) fn begin_spending(&mut self) {
        let spent = &mut self.run.spent;
        *spent = Spent {
            settled: spent.usage(),
            millis: spent.millis,
            counted_at: Some(self.now),
            ..Spent::default()
        };
    }

    pub(super) fn end_spending(&mut self, outcome: RunOutcome) {
        self.run.spent.counted_at = None;
        if outcome == RunOutcome::Completed {
            self.run.spent = Spent::default();
        }
    }

    /// Time counts while a run is known to be alive, so not from its last sign until it is found to be lost.
    pub(super) fn count_time(&mut self, event: &RunEvent) {
        let Spent { millis, counted_at: Some(counted_at), .. } = &mut self.run.spent else { return };
        let passed = self.now.unix_millis() - std::mem::replace(counted_at, self.now).unix_millis();
        if !matches!(event, RunEvent::Lost {}) {
            *millis = millis.saturating_add(passed.max(0));
        }
    }

    /// Stops an agent that is over a budget, unless it is done anyway.
    pub(super) fn spend(&mut self, usage: Usage, has_result: bool) {
        self.run.spent.running = usage;
        if let Some(reason) = self.overspent().filter(|_| !has_result) {
            self.stop_for_budget(reason);
        }
    }

    pub(super) fn settle_spending(&mut self, end: &JobEnd, was_stopped: bool) {
        let watch = end.watch.as_ref();
        let (spent, options) = (&mut self.run.spent, &self.run.options);
        let running = std::mem::take(&mut spent.running);
        let usage = watch.and_then(|watch| watch.provider.usage).unwrap_or(running);
        (spent.settled, spent.has_had_agent) = (spent.settled.plus(usage), true);
        // A model whose price the agent does not know is reported as costing nothing.
        let is_free = usage.cost_usd.is_none_or(|cost| cost == Dollars::default() && usage.tokens() > 0);
        let lacks_cost = options.max_cost.is_some() && is_free;
        let lacks_tokens = options.max_tokens.is_some() && usage.tokens() == 0;
        let provider = watch.map(|watch| &watch.provider);
        if end.wait.is_some()
            || provider.is_some_and(|provider| provider.wait.is_some() || provider.refusal.is_some())
        {
            return;
        }
        let has_exited = end.error.is_none() && !was_stopped;
        let has_result = provider.is_some_and(|provider| provider.result.is_some());
        let has_ended = (has_exited || has_result) && watch.is_none_or(turn::has_ended);
        let (of_cost, of_tokens) = if has_ended {
            (spent.lacks_cost, spent.lacks_tokens) = (lacks_cost, lacks_tokens);
            (words::NO_COST, words::NO_TOKENS)
        } else {
            (words::COST_NOT_COUNTED, words::TOKENS_NOT_COUNTED)
        };
        let said = [(lacks_cost, of_cost), (lacks_tokens, of_tokens)];
        self.decision
            .outcome
            .extend(said.into_iter().filter(|(lacks, _)| *lacks).map(|(_, text)| text.into()));
    }

    /// Ends the run instead of starting an agent, if that is due. Checks and commits cost nothing, and go on.
    pub(super) fn stops_for_budget(&mut self) -> bool {
        let reason = self.out_of_time().or_else(|| self.overspent()).or_else(|| self.uncountable());
        reason.map(|reason| self.stop_for_budget(reason)).is_some()
    }

    pub(super) fn keep_to_time(&mut self) {
        let takes_time =
            matches!(self.run.step, RunStep::Agent { .. } | RunStep::Check { .. } | RunStep::Wait { .. });
        if let Some(reason) = self.out_of_time().filter(|_| takes_time) {
            self.stop_for_budget(reason);
        }
    }

    pub(super) fn overspent(&self) -> Option<String> {
        let (usage, options) = (self.run.spent.usage(), &self.run.options);
        let (cost, tokens) = (usage.cost_usd.unwrap_or_default(), usage.tokens());
        let of_cost = options.max_cost.filter(|limit| cost >= *limit);
        let of_tokens = options.max_tokens.filter(|limit| tokens >= *limit);
        (of_cost.map(|limit| words::cost_reached(self.plan, cost, limit)))
            .or_else(|| of_tokens.map(|limit| words::tokens_reached(self.plan, tokens, limit)))
    }

    fn out_of_time(&self) -> Option<String> {
        self.run.out_of_time_at().filter(|end| *end <= self.now)?;
        Some(words::time_reached(self.plan, self.run.options.max_seconds?))
    }

    fn uncountable(&self) -> Option<String> {
        let (spent, options) = (&self.run.spent, &self.run.options);
        let mut presets =
            options.agent.iter().chain(&options.fallback_agent).filter_map(|agent| Preset::of(agent));
        if spent.lacks_cost || (options.max_cost.is_some() && presets.any(|preset| !preset.reports_cost())) {
            return Some(words::NO_COST.into());
        }
        spent.lacks_tokens.then(|| words::NO_TOKENS.into())
    }

    fn stop_for_budget(&mut self, reason: String) {
        self.end(RunOutcome::Stuck, reason);
        if self.run.has_process() {
            self.halt(Halt::Pause);
        } else if self.run.spent.has_had_agent {
            self.save_work(false);
        }
    }
}
