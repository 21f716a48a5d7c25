//! Lists come a page at a time. A cursor holds the sort key of the last item shown.

use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use serde::{Serialize, de::DeserializeOwned};
use utoipa::{IntoParams, ToSchema};

use crate::error::{Error, Result, codes};

const DEFAULT_LIMIT: u8 = 50;
const MAX_LIMIT: u8 = 200;

#[derive(Debug, Clone, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct Paging {
    /// The most items to answer with.
    #[param(required = false, minimum = 1, maximum = 200, default = 50)]
    limit: u8,
    /// The `next_cursor` of the page before.
    #[param(max_length = 512)]
    cursor: Option<String>,
}

/// One page of a list.
#[derive(Debug, Serialize, ToSchema)]
pub struct Page<T> {
    pub items: Vec<T>,
    /// Send it as `cursor` for the next page. It is `null` on the last.
    #[schema(required = true)]
    pub next_cursor: Option<String>,
}

impl Default for Paging {
    fn default() -> Self {
        Self { limit: DEFAULT_LIMIT, cursor: None }
    }
}

impl Paging {
    pub fn new(limit: Option<&str>, cursor: Option<String>) -> Result<Self> {
        let limit = limit.map_or(Some(DEFAULT_LIMIT), |limit| limit.parse().ok());
        let limit = limit.filter(|limit| (1..=MAX_LIMIT).contains(limit));
        Ok(Self {
            limit: limit.ok_or_else(|| bad("limit", format!("`limit` is a number from 1 to {MAX_LIMIT}.")))?,
            cursor,
        })
    }

    /// The first page, as long as a page can be.
    pub fn longest() -> Self {
        Self { limit: MAX_LIMIT, cursor: None }
    }

    /// The page that follows, if the last one gave a cursor.
    pub fn following(&self, next_cursor: Option<String>) -> Option<Self> {
        next_cursor.is_some().then_some(Self { limit: self.limit, cursor: next_cursor })
    }

    /// The sort key after which this page starts.
    pub fn after<K: DeserializeOwned>(&self) -> Result<Option<K>> {
        let decode = |cursor| serde_json::from_slice(&BASE64_URL_SAFE_NO_PAD.decode(cursor).ok()?).ok();
        let not_ours = || bad("cursor", "`cursor` is not one that this list gave out.".into());
        self.cursor.as_ref().map(|cursor| decode(cursor).ok_or_else(not_ours)).transpose()
    }

    /// How many rows to load: one more than the page holds, to learn whether another page follows.
    pub fn fetch(&self) -> u32 {
        u32::from(self.limit) + 1
    }

    /// Makes a page of up to `fetch` items.
    pub fn page<T, K: Serialize>(&self, mut items: Vec<T>, key: impl FnOnce(&T) -> K) -> Result<Page<T>> {
        let more = items.len() > usize::from(self.limit);
        items.truncate(self.limit.into());
        let last = items.last().filter(|_| more).map(|last| serde_json::to_vec(&key(last))).transpose()?;
        Ok(Page { items, next_cursor: last.map(|key| BASE64_URL_SAFE_NO_PAD.encode(key)) })
    }

    /// Pages a list that is in memory whole, by position.
    pub fn slice<T>(&self, all: impl IntoIterator<Item = T>) -> Result<Page<T>> {
        let start = self.after::<u32>()?.unwrap_or(0);
        let items = all.into_iter().skip(start as usize).take(self.fetch() as usize).collect();
        self.page(items, |_| start.saturating_add(self.limit.into()))
    }
}

/// The items of every page of a list.
pub async fn all_pages<T>(list: impl AsyncFn(&Paging) -> Result<Page<T>>) -> Result<Vec<T>> {
    let (mut items, mut next) = (Vec::new(), Some(Paging::longest()));
    while let Some(paging) = next {
        let page = list(&paging).await?;
        items.extend(page.items);
        next = paging.following(page.next_cursor);
    }
    Ok(items)
}

fn bad(parameter: &str, detail: String) -> Error {
    Error::new(&codes::INVALID_PARAMETER, detail).with("parameter", parameter)
}
