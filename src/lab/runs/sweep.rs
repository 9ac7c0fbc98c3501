//! Many runs from one config: every combination of some settings' values, each with several seeds.

use std::{
    collections::{BTreeMap, HashMap, HashSet},
    path::PathBuf,
    str::FromStr,
};

use tracing::warn;

use super::{
    config::RunConfig,
    error::{MOST_RUNS, RunError},
};
use crate::{
    games::Rules,
    lab::evolve::{
        Method, SetupError,
        fields::{is_same_word, list_from_text},
    },
    storage::DataFolder,
    suggest::excerpt,
    wording::{count, counted},
};

const CONFIG_KEYS: [&str; 4] = ["rules", "genome", "method", "without"];
/// The most runs that a warning names.
const MOST_NAMED: usize = 4;

/// One `--set KEY=V1,V2` flag.
#[derive(Clone, Debug)]
pub struct Setting {
    key: String,
    values: Vec<String>,
}

impl Setting {
    pub fn single(key: &str, value: impl ToString) -> Self {
        Self { key: key.into(), values: vec![value.to_string()] }
    }

    pub fn values(&self) -> &[String] {
        &self.values
    }

    pub fn is(&self, key: &str) -> bool {
        is_same_word(&self.key, key)
    }
}

#[derive(Debug, thiserror::Error)]
pub enum SettingError {
    #[error("write it as KEY=VALUE, or KEY=V1,V2 for a run of each")]
    NoValue,
    #[error("a value is empty")]
    Empty,
    #[error("`{0}` is given twice")]
    Repeated(String),
}

impl FromStr for Setting {
    type Err = SettingError;

    fn from_str(text: &str) -> Result<Self, SettingError> {
        let (key, list) = text.split_once('=').ok_or(SettingError::NoValue)?;
        let mut values = Vec::new();
        for value in list.split(',').map(|value| value.trim().to_owned()) {
            match value.as_str() {
                "" => return Err(SettingError::Empty),
                _ if values.contains(&value) => {
                    return Err(SettingError::Repeated(excerpt(&value)));
                }
                _ => values.push(value),
            }
        }
        Ok(Self { key: key.trim().into(), values })
    }
}

/// Each run's config, with its path under the sweep's folder. A lone run's path is empty.
///
/// Replicates have the seeds from `base`'s upwards, the same for every combination. A combination that
/// would repeat an earlier one is left out, with a warning that says why.
pub fn expand(
    base: &RunConfig,
    settings: &[Setting],
    replicates: Option<u64>,
    data: &DataFolder,
) -> Result<Vec<(PathBuf, RunConfig)>, RunError> {
    let total = settings.iter().fold(replicates.unwrap_or(1), |count, setting| {
        count.saturating_mul(setting.values.len() as u64)
    });
    if total > MOST_RUNS {
        return Err(RunError::TooManyRuns(total));
    }
    // Order matters: rules reset the genome, a genome resets the method, and a method its settings.
    let (typed, mut settings): (_, Vec<_>) = (settings, settings.iter().collect());
    settings.sort_by_key(|setting| ["rules", "genome", "method"].map(|key| !setting.is(key)));
    // A folder's name has the method first, and then the others as they were typed.
    let place =
        |key: &str| typed.iter().position(|setting| setting.is(key) && !setting.is("method"));
    let mut variants = vec![(Vec::new(), base.clone())];
    for (index, Setting { key, values }) in settings.iter().enumerate() {
        if settings[..index].iter().any(|earlier| earlier.is(key)) {
            return Err(RunError::SetTwice(excerpt(key)));
        }
        let mut next = Vec::new();
        for (label, config) in &variants {
            for value in values {
                let word = (values.len() > 1)
                    .then(|| (place(key), folder_name(&format!("{key}-{value}"))));
                let label = label.iter().cloned().chain(word).collect();
                next.push((label, with(config.clone(), key, value, data)?));
            }
        }
        variants = next;
    }
    if !settings.iter().any(|setting| setting.is("genome")) {
        variants.iter_mut().for_each(|(_, config)| config.use_methods_own_genome());
    }
    let is_heeded = |setting: &&&Setting| {
        CONFIG_KEYS.iter().any(|key| setting.is(key))
            || variants.iter().any(|(_, config)| config.method.uses(&setting.key))
    };
    if let Some(Setting { key, .. }) = settings.iter().find(|setting| !is_heeded(setting)) {
        let method = variants[0].1.method.name.to_string();
        return Err(RunError::UnusedSetting { key: excerpt(key), method });
    }
    let named = |(mut label, config): (Vec<_>, _)| {
        label.sort();
        (label.into_iter().map(|(_, word)| word).collect::<Vec<String>>().join("_"), config)
    };
    let (mut runs, mut taken) = (Vec::new(), HashSet::new());
    for (name, config) in without_repeats(variants.into_iter().map(named), typed) {
        let folder = PathBuf::from(&name);
        if !taken.insert(name.to_ascii_lowercase()) {
            return Err(RunError::SharedFolder(folder));
        }
        for replicate in 0..replicates.unwrap_or(1) {
            let mut config = config.clone();
            config.seed = config.seed.wrapping_add(replicate);
            let own = replicates.map(|_| folder.join(format!("seed-{}", config.seed)));
            runs.push((own.unwrap_or(folder.clone()), config));
        }
    }
    Ok(runs)
}

/// Keeps the first of the combinations that breed alike, and warns of the rest and of each setting that
/// one of the methods ignores.
fn without_repeats(
    variants: impl Iterator<Item = (String, RunConfig)>,
    settings: &[Setting],
) -> Vec<(String, RunConfig)> {
    let (mut kept, mut firsts) = (Vec::new(), HashMap::new());
    let mut left_out: BTreeMap<String, Vec<String>> = BTreeMap::new();
    for (name, config) in variants {
        let is_ignored = |setting: &&Setting| {
            !CONFIG_KEYS.iter().any(|key| setting.is(key)) && !config.method.uses(&setting.key)
        };
        let ignored =
            settings.iter().filter(is_ignored).map(|setting| format!("`{}`", setting.key));
        let ignored = ignored.collect::<Vec<_>>().join(", ");
        let cause = format!("`{}` makes no use of {ignored} here", config.method.name);
        match firsts.get(&config.settings()) {
            Some(first) => {
                let cause =
                    if ignored.is_empty() { "two values mean the same".into() } else { cause };
                left_out.entry(cause).or_default().push(format!("{name} (the same as {first})"));
            }
            None => {
                if !ignored.is_empty() {
                    left_out.entry(cause).or_default();
                }
                firsts.insert(config.settings(), name.clone());
                kept.push((name, config));
            }
        }
    }
    for (cause, mut names) in left_out {
        let total = names.len();
        if total > MOST_NAMED {
            names.truncate(MOST_NAMED);
            names.push(format!("and {} more", count((total - MOST_NAMED) as u64)));
        }
        match total {
            0 => warn!("{cause}"),
            _ => warn!(
                "left out {}, because {cause}: {}",
                counted(total as u64, "combination"),
                names.join(", ")
            ),
        }
    }
    kept
}

fn with(
    mut config: RunConfig,
    key: &str,
    value: &str,
    data: &DataFolder,
) -> Result<RunConfig, RunError> {
    match CONFIG_KEYS.into_iter().find(|known| is_same_word(known, key)) {
        Some("method") => config.method = Method::find(value, data)?,
        Some("genome") => {
            config.genome = value.parse().map_err(SetupError::Name)?;
            config.use_usual_method();
        }
        Some("rules") => {
            config.set_rules(value.parse::<Rules>().map_err(|cause| RunError::Rules(cause.into()))?)
        }
        Some(_) => config.without = list_from_text(value),
        None => config.method.set(key, value, &CONFIG_KEYS)?,
    }
    Ok(config)
}

fn folder_name(text: &str) -> String {
    let portable = |c: char| if c.is_alphanumeric() || "._+".contains(c) { c } else { '-' };
    text.chars().take(80).map(portable).collect()
}
