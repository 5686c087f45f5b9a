//! Running the same work on several threads.

/// The most threads that any flag or key may ask for.
pub(crate) const MAX_THREADS: usize = 256;

#[cfg(feature = "cli")]
pub(crate) fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, std::num::NonZero::get)
}

/// Calls `work` with each number below `count`, all at once, and gives the results in order.
/// Number 0 runs on this thread, so one thread costs nothing extra.
pub(crate) fn run<T: Send>(count: usize, work: impl Fn(usize) -> T + Sync) -> Vec<T> {
    // A browser's page has no threads to start.
    if count <= 1 || cfg!(target_family = "wasm") {
        return (0..count.max(1)).map(work).collect();
    }
    std::thread::scope(|scope| {
        let work = &work;
        let others: Vec<_> = (1..count).map(|number| scope.spawn(move || work(number))).collect();
        let mut results = vec![work(0)];
        for thread in others {
            results.push(thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        }
        results
    })
}
