//! Child processes, such as outside engines. They are all killed when gomaze ends.

use std::io;
use std::process::{self, ChildStderr, ChildStdin, ChildStdout, Command, ExitStatus, Stdio};
use std::sync::{Arc, Mutex, PoisonError, Weak};

use super::cpu_meter::CpuMeter;

static RUNNING: Mutex<Vec<Weak<Mutex<process::Child>>>> = Mutex::new(Vec::new());

/// Kills every child process, and stops any more from starting. Call this just before the program
/// ends, because destructors may not run then.
pub(super) fn kill_all() {
    let running = RUNNING.lock().unwrap_or_else(PoisonError::into_inner);
    running
        .iter()
        .filter_map(Weak::upgrade)
        .for_each(|child| kill(&child));
    // The lock is never released. Otherwise another thread could see that its engine has died, and
    // record a forfeit that we caused.
    std::mem::forget(running);
}

fn kill(child: &Mutex<process::Child>) {
    let mut child = child.lock().unwrap_or_else(PoisonError::into_inner);
    // Kill the whole process group, since the command may be a script that started the real
    // program.
    #[cfg(unix)]
    let _ = rustix::process::kill_process_group(
        rustix::process::Pid::from_child(&child),
        rustix::process::Signal::KILL,
    );
    let _ = child.kill();
    let _ = child.wait();
}

/// A child process. Dropping this value kills the process, and any others that it started.
pub(super) struct Child(Arc<Mutex<process::Child>>);

impl Child {
    pub fn start(
        words: &[String],
        stderr: Stdio,
    ) -> io::Result<(Self, ChildStdin, ChildStdout, Option<ChildStderr>)> {
        let mut command = Command::new(&words[0]);
        command
            .args(&words[1..])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(stderr);
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let mut running = RUNNING.lock().unwrap_or_else(PoisonError::into_inner);
        let mut child = command.spawn()?;
        let (stdin, stdout) = child
            .stdin
            .take()
            .zip(child.stdout.take())
            .expect("both are piped");
        let stderr = child.stderr.take();
        let child = Arc::new(Mutex::new(child));
        running.retain(|other| other.strong_count() > 0);
        running.push(Arc::downgrade(&child));
        Ok((Self(child), stdin, stdout, stderr))
    }

    /// Starts to measure the processor time that the process uses.
    pub fn cpu_meter(&self) -> CpuMeter {
        CpuMeter::of_group(self.0.lock().unwrap_or_else(PoisonError::into_inner).id())
    }

    /// The exit status, or `None` if the process is still running.
    pub fn status(&self) -> io::Result<Option<ExitStatus>> {
        self.0
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .try_wait()
    }
}

impl Drop for Child {
    fn drop(&mut self) {
        let _running = RUNNING.lock();
        kill(&self.0);
    }
}
