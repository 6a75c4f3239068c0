//! The second tier of tests, against real services. Each installs and starts what it needs.

mod agents;
mod crashes;
mod frameworks;
mod gitea;
mod mail;
mod postgres;
mod report;
pub(crate) mod temporal;

use anyhow::Result;

use crate::bindings::{checks, package};
use crate::integrations;
use crate::suite::{self, Job};

const SUITES: &[Job] = &[
    ("crashes", crashes::run),
    ("agents", agents::run),
    ("mail", mail::run),
    ("gitea", gitea::run),
    ("frameworks", frameworks::run),
    ("postgres", postgres::run),
    ("temporal", temporal::run),
    ("browser", checks::browser),
    ("report", report::page),
    ("full-disk", report::full_disk),
    ("vscode", integrations::vscode),
    ("packages", package::e2e),
];

/// A suite that replaces a binding's build must not be among these.
const OVERLAPPING: &[&str] = &[
    "crashes",
    "temporal",
    "vscode",
    "agents",
    "frameworks",
    "browser",
    "postgres",
    "gitea",
    "mail",
    "full-disk",
];

pub fn run(names: &[String]) -> Result<()> {
    suite::run_overlapping(SUITES, OVERLAPPING, names)
}
