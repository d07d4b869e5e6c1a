//! The job for GitHub Actions.

use clap::Args;

use super::languages::Starter;

/// Where the job gets hitproof. A binary knows neither, so the user says.
#[derive(Args)]
pub(super) struct Source {
    /// The git URL from which the CI job installs hitproof
    #[arg(long, value_name = "URL", requires = "rev", value_parser = url)]
    git: Option<String>,
    /// The commit or tag that it installs
    #[arg(long, value_name = "COMMIT", requires = "git", value_parser = word)]
    rev: Option<String>,
}

impl Source {
    pub fn purpose(&self) -> &'static str {
        if self.git.is_some() { "a CI job" } else { "a CI job; fill in hitproof's git URL and commit" }
    }
}

/// Text that means itself in quotes, both to YAML and to GitHub's expressions.
fn word(text: &str) -> Result<String, &'static str> {
    let is_plain = |c: char| !c.is_whitespace() && !c.is_control() && !"\"\\{}".contains(c);
    if text.is_empty() || !text.chars().all(is_plain) {
        return Err("expected one word, with no quotes, braces or backslashes");
    }
    Ok(text.into())
}

fn url(text: &str) -> Result<String, &'static str> {
    let (scheme, rest) =
        text.split_once("://").ok_or("cargo needs a whole URL, such as https://HOST/PATH")?;
    let login = rest.split('/').next().and_then(|host| host.rsplit_once('@'));
    if login.is_some_and(|(user, _)| scheme != "ssh" || user.contains(':')) {
        return Err("the job is committed, so leave the login out of the URL");
    }
    word(text)
}

pub(super) fn workflow(starter: &Starter, source: &Source) -> String {
    let check = format!("hitproof check --html hitproof.html -- {}", starter.command);
    let commands = starter.prepare.into_iter().chain([check.as_str()]).map(|line| format!("- run: {line}"));
    let steps = starter.ci_setup.lines().map(str::to_owned).chain(commands);
    let steps: String = steps.map(|line| format!("      {line}\n")).collect();
    let settings = [("URL", &source.git), ("REV", &source.rev)].map(|(name, value)| {
        format!("          HITPROOF_GIT_{name}: \"{}\"\n", value.as_deref().unwrap_or_default())
    });
    include_str!("../../../adapters/init/workflow.yml")
        .replace("\r\n", "\n")
        .replace("      #: steps\n", &steps)
        .replace("          #: source\n", &settings.concat())
}
