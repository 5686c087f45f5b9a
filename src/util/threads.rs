//! Running the same work on several threads.

use std::cell::Cell;
use std::sync::Mutex;

/// The most threads that any flag or key may ask for.
pub(crate) const MAX_THREADS: usize = 256;

pub(crate) fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, std::num::NonZero::get)
}

thread_local! {
    /// The processor time of the threads that this one has started, and that have ended.
    static HELPERS_CPU_SECONDS: Cell<f64> = const { Cell::new(0.0) };
}

/// The processor time that this thread has used so far, including that of the threads that it
/// started with [`run`].
pub(crate) fn cpu_seconds() -> Option<f64> {
    #[cfg(feature = "cli")]
    let own = cpu_time::ThreadTime::try_now()
        .ok()
        .map(|time| time.as_duration().as_secs_f64());
    #[cfg(not(feature = "cli"))]
    let own = None::<f64>;
    Some(own? + HELPERS_CPU_SECONDS.get())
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
        let others: Vec<_> = (1..count)
            .map(|number| scope.spawn(move || (work(number), cpu_seconds())))
            .collect();
        let mut results = vec![work(0)];
        for thread in others {
            let (result, seconds) = thread
                .join()
                .unwrap_or_else(|panic| std::panic::resume_unwind(panic));
            HELPERS_CPU_SECONDS.set(HELPERS_CPU_SECONDS.get() + seconds.unwrap_or(0.0));
            results.push(result);
        }
        results
    })
}

/// Calls `work` on each item, and returns the results in order. Each thread gets one of the
/// `workers` and takes `chunk_size` items at a time. A chunk should be enough work to be worth
/// starting a thread for.
pub(crate) fn map<W: Send, I: Sync, T: Send>(
    workers: &mut [W],
    items: &[I],
    chunk_size: usize,
    work: impl Fn(&mut W, &I) -> T + Sync,
) -> Vec<T> {
    let count = workers.len().min(items.len().div_ceil(chunk_size));
    let workers = Mutex::new(workers.iter_mut());
    let chunks = Mutex::new(items.chunks(chunk_size).enumerate());
    let shares = run(count, |_| {
        let mut done = Vec::new();
        let worker = next(&workers).expect("there is one for each thread");
        while let Some((number, chunk)) = next(&chunks) {
            done.push((
                number,
                chunk
                    .iter()
                    .map(|item| work(worker, item))
                    .collect::<Vec<T>>(),
            ));
        }
        done
    });
    let mut done: Vec<_> = shares.into_iter().flatten().collect();
    done.sort_by_key(|&(number, _)| number);
    done.into_iter().flat_map(|(_, results)| results).collect()
}

fn next<I: Iterator>(shared: &Mutex<I>) -> Option<I::Item> {
    shared.lock().ok()?.next()
}
