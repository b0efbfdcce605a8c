//! Lists.

use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use uuid::Uuid;

use crate::problem::{INVALID_REQUEST, Result};

const DEFAULT_LIMIT: u32 = 100;
const MAX_LIMIT: u32 = 1000;

#[derive(Debug, Serialize, ToSchema)]
pub struct Page<T> {
    pub items: Vec<T>,
    /// Send it as `after` for the next page. Null on the last.
    #[schema(required)]
    pub next: Option<String>,
}

impl<T> Page<T> {
    pub fn map<U>(self, convert: impl FnMut(T) -> U) -> Page<U> {
        Page { items: self.items.into_iter().map(convert).collect(), next: self.next }
    }
}

/// How many items a page holds.
#[derive(Clone, Copy, Debug)]
pub struct Limit(u32);

impl Limit {
    pub fn new(asked: Option<u32>) -> Result<Self> {
        match asked.unwrap_or(DEFAULT_LIMIT) {
            limit @ 1..=MAX_LIMIT => Ok(Self(limit)),
            _ => Err(INVALID_REQUEST.because(format!("`limit` is from 1 to {MAX_LIMIT}."))),
        }
    }

    /// One more than fits, which shows whether there is a next page.
    pub fn to_fetch(self) -> u32 {
        self.0 + 1
    }

    pub fn page<T, C: ToString>(self, mut items: Vec<T>, cursor: impl Fn(&T) -> C) -> Page<T> {
        let has_more = items.len() > self.0 as usize;
        items.truncate(self.0 as usize);
        let next = items.last().filter(|_| has_more).map(|last| cursor(last).to_string());
        Page { items, next }
    }

    /// A page of a list that is all in memory. The cursor counts the items before.
    pub fn slice<T>(self, all: impl IntoIterator<Item = T>, after: Option<u32>) -> Page<T> {
        let after = after.unwrap_or(0);
        let items = all.into_iter().skip(after as usize).take(self.to_fetch() as usize).collect();
        self.page(items, |_| after.saturating_add(self.0))
    }
}

/// The query of a list whose items are counted, and that has no filter.
#[derive(Debug, Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct Positions {
    #[param(minimum = 1, maximum = 1000, default = 100)]
    pub limit: Option<u32>,
    /// The `next` of the page before.
    pub after: Option<u32>,
}

/// The query of a list whose items have ids, and that has no filter.
#[derive(Debug, Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct Paging {
    #[param(minimum = 1, maximum = 1000, default = 100)]
    pub limit: Option<u32>,
    /// The `next` of the page before.
    pub after: Option<Uuid>,
}
