//! The user's own settings: the agent and the checks, where notices go, and what may receive a token.
//!
//! They come from `--set`, the environment and the user's file, in that order, and never from the
//! repository: a clone must not be able to run a command or be sent a secret.

use std::collections::BTreeMap;
use std::io::ErrorKind;
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::time::Duration;
use std::{env, fs};

use planward_core::{Error, ErrorCode, Result};
use toml::Value;

use crate::host::variable;
use crate::os;

const TIMEOUT_SECONDS: u16 = 15;

/// Each has an environment variable too: `email.to` is `PLANWARD_EMAIL_TO`.
const KEYS: &[&str] = &[
    "run.agent",
    "run.fallback_agent",
    "run.check_task",
    "run.check_phase",
    "notices.project",
    "notices.terminal",
    "notices.command",
    "notices.timeout_seconds",
    "email.host",
    "email.port",
    "email.tls",
    "email.ca_file",
    "email.user",
    "email.password",
    "email.from",
    "email.to",
    "email.author_domains",
    "webhook.url",
    "webhook.token",
    "slack.url",
    "sms.account_sid",
    "sms.auth_token",
    "sms.from",
    "sms.to",
    "sms.api_url",
    "forge.url",
    "forge.kind",
    "forge.repository",
    "forge.token",
    "forge.allow_http",
    "forge.timeout_seconds",
];

#[derive(Clone)]
struct Entry {
    value: String,
    /// Where it was set, for errors.
    source: String,
}

#[derive(Clone, Default)]
pub struct Settings {
    entries: BTreeMap<&'static str, Entry>,
    /// The file's `[run]` settings for one folder each, but for those that a stronger source has.
    projects: BTreeMap<PathBuf, Self>,
}

impl Settings {
    /// `options` are the `KEY=VALUE` of each `--set`.
    pub fn load(options: &[String]) -> Result<Self> {
        let mut settings = Self::default();
        settings.read_file()?;
        for key in KEYS {
            let name = variable_for(key);
            if let Some(value) = variable(&name) {
                settings.set(key, value, &name)?;
            }
        }
        for option in options {
            let (key, value) = option.split_once('=').ok_or_else(|| {
                Error::new(ErrorCode::Usage, "--set needs a key and a value", "Write it as --set KEY=VALUE.")
            })?;
            settings.set(key, value.into(), "--set")?;
        }
        Ok(settings)
    }

    fn read_file(&mut self) -> Result<()> {
        let named = variable("PLANWARD_CONFIG").map(PathBuf::from);
        let Some(path) = named.clone().or_else(usual_file) else { return Ok(()) };
        let source = path.display().to_string();
        let unreadable = |cause: String| invalid(format!("{source} cannot be read: {cause}"));
        let text = match fs::read_to_string(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound && named.is_none() => return Ok(()),
            text => text.map_err(|error| unreadable(error.to_string()))?,
        };
        // The parser's own text would quote the line, which may hold a password.
        let table: toml::Table = text.parse().map_err(|error: toml::de::Error| {
            let before = &text.as_bytes()[..error.span().unwrap_or_default().start];
            unreadable(format!("line {}: {}", before.split(|byte| *byte == b'\n').count(), error.message()))
        })?;
        for (section, members) in table {
            let Value::Table(members) = members else { return Err(unknown(&section, &source)) };
            match section.as_str() {
                "projects" => self.read_projects(members, &source)?,
                _ => self.read_section(&section, members, &source)?,
            }
        }
        Ok(())
    }

    fn read_section(&mut self, section: &str, members: toml::Table, source: &str) -> Result<()> {
        for (name, value) in members {
            let key = format!("{section}.{name}");
            // The items of a list would be joined with commas, which makes no command.
            let text = as_text(&value).filter(|_| section != "run" || value.is_str());
            let text = text.ok_or_else(|| invalid(format!("{source}: `{key}` has the wrong type")))?;
            self.entries.insert(known(&key, source)?, Entry { value: text, source: source.into() });
        }
        Ok(())
    }

    fn read_projects(&mut self, projects: toml::Table, source: &str) -> Result<()> {
        for (name, members) in projects {
            let at_home = name.strip_prefix("~/").zip(env::home_dir());
            let folder = at_home.map_or_else(|| PathBuf::from(&name), |(rest, home)| home.join(rest));
            let (Value::Table(members), true) = (members, folder.is_absolute()) else {
                return Err(invalid(format!(
                    r#"{source}: a project is named by its folder, as in [projects."~/src/app"]"#
                )));
            };
            let folder = os::canonical(&folder).unwrap_or(folder);
            self.projects.entry(folder).or_default().read_section("run", members, source)?;
        }
        Ok(())
    }

    /// These settings, with those of the projects that `dir` is in. The innermost comes last.
    pub fn for_project(&self, dir: &Path) -> Self {
        let mut entries = self.entries.clone();
        let around = self.projects.iter().filter(|(folder, _)| dir.starts_with(folder));
        entries.extend(around.flat_map(|(_, project)| project.entries.clone()));
        Self { entries, ..Self::default() }
    }

    /// From a source that is stronger than the file.
    fn set(&mut self, key: &str, value: String, source: &str) -> Result<()> {
        self.entries.insert(known(key, source)?, Entry { value, source: source.into() });
        for project in self.projects.values_mut() {
            project.entries.remove(key);
        }
        Ok(())
    }

    /// An empty value is none, so that a stronger source can turn a setting off.
    pub fn text(&self, key: &str) -> Option<&str> {
        debug_assert!(KEYS.contains(&key), "{key} is not in KEYS");
        self.entries
            .get(key)
            .map(|entry| entry.value.trim_end_matches(['\r', '\n']))
            .filter(|value| !value.is_empty())
    }

    /// A setting that the others of its section cannot do without.
    pub fn required(&self, key: &str) -> Result<&str> {
        self.text(key).ok_or_else(|| {
            let hint = format!("Set it in your own configuration file, or as {}.", variable_for(key));
            Error::new(ErrorCode::InvalidInput, format!("the setting `{key}` is missing"), hint)
        })
    }

    /// A list in the file; elsewhere, items between commas.
    pub fn list(&self, key: &str) -> Vec<String> {
        let items = self.text(key).unwrap_or_default().split(',').map(str::trim);
        items.filter(|item| !item.is_empty()).map(String::from).collect()
    }

    pub fn parsed<T: FromStr>(&self, key: &str, expected: &str) -> Result<Option<T>> {
        self.text(key).map(|text| text.parse().map_err(|_| self.wrong(key, expected))).transpose()
    }

    /// How long a server or a command may take.
    pub fn timeout(&self, key: &str) -> Result<Duration> {
        let seconds = self.parsed(key, "a whole number from 1 to 65535")?;
        Ok(Duration::from_secs(seconds.map_or(TIMEOUT_SECONDS, NonZero::get).into()))
    }

    /// Whether any key of a section is set.
    pub fn has(&self, section: &str) -> bool {
        KEYS.iter().any(|key| key.split('.').next() == Some(section) && self.text(key).is_some())
    }

    /// An error that names the setting and its source, but not its value, which may be a secret.
    pub fn wrong(&self, key: &str, expected: &str) -> Error {
        let source = self.entries.get(key).map_or("the default", |entry| &entry.source);
        invalid(format!("{source}: `{key}` must be {expected}"))
    }
}

fn usual_file() -> Option<PathBuf> {
    // A relative folder would lie in the repository.
    let named = variable("XDG_CONFIG_HOME").map(PathBuf::from);
    let usual = env::home_dir().map(|home| home.join(".config"));
    let config = named.into_iter().chain(usual).find(|folder| folder.is_absolute())?;
    Some(config.join(Path::new("planward/config.toml")))
}

fn variable_for(key: &str) -> String {
    format!("PLANWARD_{}", key.replace('.', "_").to_uppercase())
}

fn as_text(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(text.clone()),
        Value::Integer(number) => Some(number.to_string()),
        Value::Boolean(flag) => Some(flag.to_string()),
        Value::Array(items) => Some(items.iter().map(Value::as_str).collect::<Option<Vec<_>>>()?.join(",")),
        _ => None,
    }
}

fn known(key: &str, source: &str) -> Result<&'static str> {
    KEYS.iter().copied().find(|known| *known == key).ok_or_else(|| unknown(key, source))
}

fn unknown(key: &str, source: &str) -> Error {
    invalid(format!("{source}: there is no setting `{key}`"))
}

fn invalid(message: String) -> Error {
    Error::new(
        ErrorCode::InvalidInput,
        message,
        "Correct or remove it. docs/agents.md, docs/notices.md and docs/forges.md list these settings.",
    )
}
