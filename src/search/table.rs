//! The hash table. An entry is one atomic word, so threads share it without locks and never see half of one.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::Score;

const WAYS: usize = 4;
type Bucket = [AtomicU64; WAYS];

/// What a stored score says of the true one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Bound {
    Lower = 1,
    Upper = 2,
    Exact = 3,
}

/// From the top: 28 bits of key, 3 of age, 2 of bound, 7 of depth, 8 of move and 16 of score.
#[derive(Clone, Copy)]
pub(super) struct Entry(u64);

impl Entry {
    const KEY: u32 = 36;
    const AGE: u32 = 33;
    const BOUND: u32 = 31;
    const DEPTH: u32 = 24;
    const MOVE: u32 = 16;
    const NO_MOVE: usize = 255;

    #[inline(always)]
    pub(super) fn score(self) -> Score {
        Score::from(self.0 as i16)
    }

    #[inline(always)]
    pub(super) fn depth(self) -> i32 {
        (self.0 >> Self::DEPTH) as i32 & 127
    }

    /// The best move's place in the order of generation. It is out of range if there was none.
    #[inline(always)]
    pub(super) fn best(self) -> usize {
        (self.0 >> Self::MOVE) as usize & 255
    }

    /// Whether the true score is at least, or at most, the stored one.
    #[inline(always)]
    pub(super) fn is(self, bound: Bound) -> bool {
        (self.0 >> Self::BOUND) & bound as u64 != 0
    }

    #[inline(always)]
    fn matches(self, key: u64) -> bool {
        (self.0 ^ key << Self::KEY) >> Self::KEY == 0
    }
}

/// The memory of the table, which outlives a search.
pub(super) struct Store {
    words: Vec<AtomicU64>,
    age: u64,
}

impl Store {
    /// `None` if the system refuses the memory. Pages cost nothing until they are touched.
    pub(super) fn new(megabytes: usize) -> Option<Self> {
        let words: Vec<AtomicU64> =
            bytemuck::allocation::try_zeroed_vec(megabytes.max(1).checked_mul(1 << 17)?).ok()?;
        #[cfg(target_os = "linux")]
        use_huge_pages(&words);
        Some(Self { words, age: 0 })
    }

    /// Marks all that is stored as belonging to an earlier search.
    pub(super) fn grow_older(&mut self) {
        self.age = (self.age + 1) % 8;
    }

    /// The table, cut down to at most `entries` so that a short search has little to clear.
    pub(super) fn table(&self, entries: usize) -> Table<'_> {
        // A bucket must not straddle cache lines, and the size must not depend on where the allocator put it.
        let skip = self.words.as_ptr().align_offset(size_of::<Bucket>()) % WAYS;
        let usable = (self.words.len() - WAYS).min(entries.max(WAYS));
        Table { buckets: self.words[skip..skip + usable].as_chunks().0, age: self.age }
    }
}

/// With small pages, nearly every probe would also miss the processor's page cache.
#[cfg(target_os = "linux")]
fn use_huge_pages(words: &[AtomicU64]) {
    let pages = words.get(words.as_ptr().align_offset(1 << 21)..).unwrap_or_default();
    // SAFETY: the range is ours, and this advice never changes its contents. A refusal only costs speed.
    unsafe { libc::madvise(pages.as_ptr().cast_mut().cast(), size_of_val(pages), libc::MADV_HUGEPAGE) };
}

/// A search's handle on the [`Store`].
#[derive(Clone, Copy)]
pub(super) struct Table<'a> {
    buckets: &'a [Bucket],
    age: u64,
}

impl Table<'_> {
    pub(super) fn clear(&self) {
        // Reading first leaves pages that were never used untouched.
        for word in self.buckets.as_flattened().iter().filter(|word| word.load(Relaxed) != 0) {
            word.store(0, Relaxed);
        }
    }

    #[inline(always)]
    fn bucket(&self, key: u64) -> &Bucket {
        &self.buckets[(((key >> 32) * self.buckets.len() as u64) >> 32) as usize]
    }

    /// Starts fetching a bucket that will soon be read.
    #[inline(always)]
    pub(super) fn prefetch(&self, key: u64) {
        let _bucket = self.bucket(key);
        #[cfg(target_arch = "x86_64")]
        // SAFETY: every x86-64 processor has this instruction, and it reads nothing.
        unsafe {
            use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
            _mm_prefetch::<_MM_HINT_T0>(_bucket.as_ptr().cast());
        }
    }

    #[inline(always)]
    pub(super) fn get(&self, key: u64) -> Option<Entry> {
        let mut found = 0;
        for word in self.bucket(key) {
            let word = word.load(Relaxed);
            found = std::hint::select_unpredictable(Entry(word).matches(key), word, found);
        }
        (found != 0).then_some(Entry(found))
    }

    /// Stores over the same position, or else over the shallowest and oldest entry of its bucket.
    #[inline(always)]
    pub(super) fn put(&self, key: u64, depth: i32, score: Score, bound: Bound, best: Option<usize>) {
        let bucket = self.bucket(key);
        let mut victim = i32::MAX;
        for (way, word) in bucket.iter().enumerate() {
            let entry = Entry(word.load(Relaxed));
            let staleness = self.age.wrapping_sub(entry.0 >> Entry::AGE) as i32 & 7;
            let worth = std::hint::select_unpredictable(entry.0 == 0, -64, entry.depth() - 8 * staleness);
            victim =
                victim.min(std::hint::select_unpredictable(entry.matches(key), -128, worth) * WAYS as i32 + way as i32);
        }
        let word = &bucket[victim as usize % WAYS];
        let old = Entry(word.load(Relaxed));
        let best = best.unwrap_or(if old.matches(key) { old.best() } else { Entry::NO_MOVE }).min(Entry::NO_MOVE);
        let fields =
            self.age << Entry::AGE | (bound as u64) << Entry::BOUND | (depth.clamp(0, 127) as u64) << Entry::DEPTH;
        word.store(key << Entry::KEY | fields | (best as u64) << Entry::MOVE | u64::from(score as u16), Relaxed);
    }
}
