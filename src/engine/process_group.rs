//! Holds an engine together with all that it starts, so that none of them outlives this process,
//! however it ends.

use std::{io, process::Command};

use async_process::Child;

/// The group's leader waits on a pipe from this process, and kills the group when that closes. So
/// even a `kill -9` leaves nothing behind. A terminal's Ctrl-C does not reach the group.
#[cfg(unix)]
pub struct ProcessGroup(std::process::Child);

#[cfg(unix)]
impl ProcessGroup {
    pub fn new(member: &mut Command) -> io::Result<Self> {
        use std::{os::unix::process::CommandExt, process::Stdio};

        let mut leader = Command::new("/bin/sh");
        leader.args(["-c", "read line; kill -s KILL 0"]).process_group(0);
        let leader =
            leader.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn()?;
        member.process_group(leader.id().cast_signed());
        Ok(Self(leader))
    }

    pub fn adopt(&self, _: &Child) -> io::Result<()> {
        Ok(())
    }
}

#[cfg(unix)]
impl Drop for ProcessGroup {
    fn drop(&mut self) {
        // SAFETY: the leader has not been waited for, so its number is still this group's.
        unsafe { libc::killpg(self.0.id().cast_signed(), libc::SIGKILL) };
        let _ = self.0.wait();
    }
}

/// Windows ends a job's processes when its last handle closes.
#[cfg(windows)]
pub struct ProcessGroup(win32job::Job);

#[cfg(windows)]
impl ProcessGroup {
    pub fn new(member: &mut Command) -> io::Result<Self> {
        use std::os::windows::process::CommandExt;

        const CREATE_NO_WINDOW: u32 = 0x0800_0000;
        member.creation_flags(CREATE_NO_WINDOW);
        let mut limits = win32job::ExtendedLimitInfo::new();
        limits.limit_kill_on_job_close();
        win32job::Job::create_with_limit_info(&limits).map(Self).map_err(io::Error::other)
    }

    pub fn adopt(&self, member: &Child) -> io::Result<()> {
        use std::os::windows::io::AsRawHandle;

        self.0.assign_process(member.as_raw_handle() as isize).map_err(io::Error::other)
    }
}
