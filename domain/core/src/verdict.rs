use serde::{Deserialize, Serialize};
use smol_str::SmolStr;
use utoipa::ToSchema;

/// A rule that an action can break. Its code never changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
pub struct Rule {
    pub code: &'static str,
    pub text: &'static str,
}

impl Rule {
    pub const fn new(code: &'static str, text: &'static str) -> Self {
        Self { code, text }
    }
}

/// Declares a constant for each rule and `ALL`, which lists them, so that none is left out.
#[macro_export]
macro_rules! rules {
    ($($name:ident = $code:literal: $text:literal;)*) => {
        $(pub const $name: $crate::Rule = $crate::Rule::new($code, $text);)*
        pub const ALL: &[$crate::Rule] = &[$($name),*];
    };
}

/// A rule that was broken at the table and recorded all the same.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Violation {
    #[schema(value_type = String)]
    pub code: SmolStr,
    pub message: String,
}

/// Why an action was not recorded.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{code}: {message}")]
pub struct Refusal {
    pub kind: RefusalKind,
    pub code: &'static str,
    pub message: String,
    /// Which of the request's actions it was, from 0.
    pub action: usize,
    /// What the table was waiting for.
    pub expected: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RefusalKind {
    /// It is no action of this ruleset.
    Malformed,
    /// The sender may not enter it.
    Forbidden,
    /// It breaks a rule but can happen at a table, so staff may record it under a flag.
    Irregular,
    /// It cannot have happened.
    Impossible,
}

impl Refusal {
    pub fn new(kind: RefusalKind, code: &'static str, message: impl Into<String>) -> Self {
        Self { kind, code, message: message.into(), action: 0, expected: None }
    }

    pub fn impossible(rule: Rule, message: impl Into<String>) -> Self {
        Self::new(RefusalKind::Impossible, rule.code, message)
    }

    pub fn malformed(message: impl Into<String>) -> Self {
        Self::new(RefusalKind::Malformed, "invalid_request", message)
    }

    /// Says which item of a list it concerns.
    pub fn within(self, list: &str, index: usize) -> Self {
        Self { message: format!("In `{list}[{index}]`: {}", self.message), ..self }
    }

    pub fn forbidden(message: impl Into<String>) -> Self {
        Self::new(RefusalKind::Forbidden, "forbidden", message)
    }
}

pub type Verdict<T = ()> = Result<T, Refusal>;

/// How far the service vouches for an event.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, ToSchema,
)]
#[serde(rename_all = "snake_case")]
pub enum Basis {
    /// The game's framework rules were applied to it.
    #[default]
    Checked,
    /// It is the effect of card text, as the sender stated it.
    Declared,
    /// A check needed data that the match lacks.
    Unchecked,
    /// An import chose it where its source is silent. It supports no violation.
    Inferred,
    /// It restates the table after a gap in the record.
    Resynced,
}

impl Basis {
    pub(super) fn is_checked(&self) -> bool {
        *self == Basis::Checked
    }
}
