//! Sharing jobs among threads. Without the `threads` feature there is only the caller's.

/// The most threads that can ever be used.
pub const MOST: usize = if cfg!(feature = "threads") { usize::MAX } else { 1 };

/// Shares `jobs` among up to `threads` threads, this one included. Each has a worker's buffers to itself.
#[cfg_attr(not(feature = "threads"), expect(unused_variables, reason = "there is one thread"))]
pub fn share<T: Send, W: Default + Send>(
    jobs: impl Iterator<Item = T> + Send,
    threads: usize,
    workers: &mut Vec<W>,
    run: impl Fn(T, &mut W) + Sync,
) {
    workers.resize_with(workers.len().max(1), W::default);
    #[cfg(feature = "threads")]
    if threads > 1 {
        let threads = threads.min(rayon::current_num_threads());
        workers.resize_with(workers.len().max(threads), W::default);
        let jobs = std::sync::Mutex::new(jobs);
        let work = &|worker: &mut W| {
            std::iter::from_fn(|| jobs.lock().ok()?.next()).for_each(|job| run(job, worker));
        };
        let (own, others) = workers[..threads].split_at_mut(1);
        let (helpers, others) = (others.len(), std::sync::Mutex::new(others.iter_mut()));
        let help = || others.lock().ok().and_then(|mut others| others.next());
        rayon::in_place_scope(|scope| {
            // A system may wake a thread on this very core, to wait until the work is over. So one more is
            // woken than is needed, and the first to arrive take the places.
            (0..helpers + helpers.min(1)).for_each(|_| scope.spawn(|_| help().map_or((), work)));
            work(&mut own[0]);
        });
        return;
    }
    jobs.for_each(|job| run(job, &mut workers[0]));
}
