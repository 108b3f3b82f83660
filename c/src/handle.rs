//! What a `gaussfill_rng` points to.

use gaussfill::Generator;

use crate::recent::Recent;

pub struct Handle {
    pub generator: Generator,
    pub recent: Recent,
}

impl Handle {
    #[inline(always)]
    pub fn new(generator: Generator) -> Self {
        Self { generator, recent: Recent::new() }
    }
}
