use std::path::PathBuf;

use anyhow::Result;
use serde_json::json;
use tracing::warn;

use super::{Context, failure::bad_input, output};
use crate::{
    lab::evolve::Method,
    store::{document::Document, label::Label},
};

/// List the methods of evolution, or print one as a file to edit
#[derive(clap::Args)]
#[command(
    after_help = "Example: ur methods paired > mine.method.ron && ur evolve --method mine.method.ron --out my-run"
)]
pub struct Arguments {
    /// A name from the list, or the path of a method file
    #[arg(value_name = "METHOD")]
    method: Option<String>,
}

impl Arguments {
    pub fn run(self, context: &Context) -> Result<()> {
        if let Some(wanted) = self.method {
            let method = Method::find(&wanted, &context.folder).map_err(bad_input)?;
            return context
                .report(json!({"methods": [entry(&method)]}), &method.to_annotated_text());
        }
        let read = |(name, path): (String, PathBuf)| {
            let method =
                Method::read(&path).inspect_err(|error| warn!("skipped a method: {error}")).ok()?;
            Some(Method { name: Label::trimmed(&name), ..method })
        };
        let own: Vec<_> =
            Method::user_files(&context.folder).into_iter().filter_map(read).collect();
        let presets = Method::presets().iter().chain(&own);
        let rows: Vec<_> = presets
            .clone()
            .map(|method| vec![method.name.to_string(), method.about.to_string()])
            .collect();
        let text = output::table("<<", &["Name", "About"], &rows)
            + "\n`ur methods NAME` prints one as a file to edit.";
        context.report(json!({"methods": presets.map(entry).collect::<Vec<_>>()}), &text)
    }
}

fn entry(method: &Method) -> serde_json::Value {
    let mut copy = method.clone();
    let used = copy.fields().into_iter().filter(|field| field.is_used);
    let settings: serde_json::Map<_, _> =
        used.map(|field| (field.key.into(), field.slot.to_text().into())).collect();
    json!({"name": method.name, "about": method.about, "settings": settings})
}
