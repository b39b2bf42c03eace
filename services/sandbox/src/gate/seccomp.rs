//! The system calls that an agent may make. Any other fails as if the kernel did not have it.
//!
//! So there are no namespaces, mounts, tracing, keyrings, BPF or `io_uring`, and none that a later kernel adds.

use std::collections::BTreeMap;

#[allow(clippy::wildcard_imports, reason = "some 200 constants")]
use libc::*;
use seccompiler::SeccompCmpOp::{Eq, MaskedEq};
use seccompiler::{
    BackendError, BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter,
    SeccompRule,
};

use crate::error::{Error, ResultExt};

#[rustfmt::skip]
const ALLOWED: &[c_long] = &[
    // Files
    SYS_read, SYS_write, SYS_readv, SYS_writev, SYS_pread64, SYS_pwrite64, SYS_preadv, SYS_pwritev, SYS_preadv2,
    SYS_pwritev2, SYS_openat, SYS_openat2, SYS_close, SYS_close_range, SYS_lseek, SYS_dup, SYS_dup3, SYS_fcntl,
    SYS_flock, SYS_fsync, SYS_fdatasync, SYS_truncate, SYS_ftruncate, SYS_fstat, SYS_newfstatat, SYS_statx, SYS_statfs,
    SYS_fstatfs, SYS_getdents64, SYS_getcwd, SYS_chdir, SYS_fchdir, SYS_mkdirat, SYS_mknodat, SYS_unlinkat,
    SYS_renameat2, SYS_linkat, SYS_symlinkat, SYS_readlinkat, SYS_faccessat, SYS_faccessat2, SYS_fchmod, SYS_fchmodat,
    SYS_fchown, SYS_fchownat, SYS_utimensat, SYS_umask, SYS_copy_file_range, SYS_pipe2, SYS_readahead,
    SYS_splice, SYS_tee, SYS_inotify_init1, SYS_inotify_add_watch, SYS_inotify_rm_watch,
    // Memory
    SYS_brk, SYS_mmap, SYS_munmap, SYS_mremap, SYS_mprotect, SYS_madvise, SYS_msync, SYS_mlock, SYS_munlock,
    SYS_memfd_create, SYS_membarrier, SYS_shmget, SYS_shmat, SYS_shmdt, SYS_shmctl, SYS_semget, SYS_semop,
    SYS_mincore, SYS_semtimedop, SYS_semctl,
    // Processes and threads
    SYS_execve, SYS_execveat, SYS_exit, SYS_exit_group, SYS_wait4, SYS_waitid, SYS_getpid, SYS_getppid, SYS_gettid,
    SYS_setsid, SYS_getsid, SYS_setpgid, SYS_getpgid, SYS_getuid, SYS_geteuid, SYS_getgid, SYS_getegid, SYS_getresuid,
    SYS_getresgid, SYS_getgroups, SYS_setuid, SYS_setgid, SYS_setresuid, SYS_setresgid, SYS_capget, SYS_prctl,
    SYS_getrusage, SYS_getpriority, SYS_times, SYS_futex, SYS_set_tid_address, SYS_set_robust_list, SYS_rseq,
    SYS_sched_yield, SYS_sched_getaffinity, SYS_sched_getparam, SYS_sched_getscheduler, SYS_sched_get_priority_max,
    SYS_sched_get_priority_min, SYS_setpriority, SYS_getcpu, SYS_pidfd_open, SYS_pidfd_send_signal,
    // Signals, time and waiting
    SYS_kill, SYS_tkill, SYS_tgkill, SYS_rt_sigaction, SYS_rt_sigprocmask, SYS_rt_sigreturn, SYS_rt_sigpending,
    SYS_rt_sigsuspend, SYS_rt_sigtimedwait, SYS_sigaltstack, SYS_signalfd4, SYS_restart_syscall, SYS_clock_gettime,
    SYS_clock_getres, SYS_clock_nanosleep, SYS_nanosleep, SYS_gettimeofday, SYS_getitimer, SYS_setitimer,
    SYS_timer_create, SYS_timer_settime, SYS_timer_gettime, SYS_timer_delete, SYS_timerfd_create, SYS_timerfd_settime,
    SYS_timerfd_gettime, SYS_ppoll, SYS_pselect6, SYS_epoll_create1, SYS_epoll_ctl, SYS_epoll_pwait, SYS_epoll_pwait2,
    SYS_eventfd2,
    // Sockets
    SYS_bind, SYS_listen, SYS_accept, SYS_accept4, SYS_connect, SYS_shutdown, SYS_getsockname, SYS_getpeername,
    SYS_getsockopt, SYS_setsockopt, SYS_sendto, SYS_recvfrom, SYS_sendmsg, SYS_recvmsg, SYS_sendmmsg, SYS_recvmmsg,
    // The machine
    SYS_uname, SYS_sysinfo, SYS_getrandom,
];

/// Legacy calls that only x86-64 has.
#[cfg(target_arch = "x86_64")]
#[rustfmt::skip]
const BY_PROCESSOR: &[c_long] = &[
    SYS_open, SYS_creat, SYS_stat, SYS_lstat, SYS_access, SYS_pipe, SYS_dup2, SYS_getdents, SYS_mkdir, SYS_rmdir,
    SYS_mknod, SYS_unlink, SYS_rename, SYS_renameat, SYS_link, SYS_symlink, SYS_readlink, SYS_chmod, SYS_chown,
    SYS_lchown, SYS_utime, SYS_utimes, SYS_sendfile, SYS_fadvise64, SYS_fork, SYS_vfork, SYS_getpgrp, SYS_getrlimit,
    SYS_setrlimit, SYS_arch_prctl, SYS_pause, SYS_alarm, SYS_time, SYS_poll, SYS_select, SYS_epoll_create,
    SYS_epoll_wait, SYS_eventfd, SYS_inotify_init,
];
/// `renameat`, `sendfile` and `fadvise64` in the kernel's generic table, which `libc` does not always name.
#[cfg(not(target_arch = "x86_64"))]
const BY_PROCESSOR: &[c_long] = &[38, 71, 223];

/// These fail with `ENOTSUP`, because programs that copy files expect that and not `ENOSYS`.
#[rustfmt::skip]
const EXTENDED_ATTRIBUTES: &[c_long] = &[
    SYS_getxattr, SYS_lgetxattr, SYS_fgetxattr, SYS_listxattr, SYS_llistxattr, SYS_flistxattr, SYS_setxattr,
    SYS_lsetxattr, SYS_fsetxattr, SYS_removexattr, SYS_lremovexattr, SYS_fremovexattr,
];

/// A filter can return only one error code, so there are two filters. A call must pass both.
pub(super) fn install() -> Result<(), Error> {
    for program in [unsupported(), allowed()] {
        let program = program.or_cannot("build the seccomp filter")?;
        seccompiler::apply_filter(&program).or_cannot("install the seccomp filter")?;
    }
    Ok(())
}

fn unsupported() -> Result<BpfProgram, BackendError> {
    let rules = EXTENDED_ATTRIBUTES.iter().map(|call| (*call, Vec::new())).collect();
    let denial = SeccompAction::Errno(ENOTSUP.unsigned_abs());
    SeccompFilter::new(rules, SeccompAction::Allow, denial, std::env::consts::ARCH.try_into()?)?.try_into()
}

fn allowed() -> Result<BpfProgram, BackendError> {
    let when = |argument, test: SeccompCmpOp, value: c_int| {
        SeccompRule::new(vec![SeccompCondition::new(
            argument,
            SeccompCmpArgLen::Dword,
            test,
            value.unsigned_abs().into(),
        )?])
    };
    let namespaces =
        CLONE_NEWUSER | CLONE_NEWNS | CLONE_NEWNET | CLONE_NEWPID | CLONE_NEWIPC | CLONE_NEWUTS | CLONE_NEWCGROUP;
    // Allow only the families that the network namespace isolates, which excludes vsock.
    let families = [AF_UNIX, AF_INET, AF_INET6].map(|family| when(0, Eq, family));
    let conditional = [
        (SYS_clone, vec![when(0, MaskedEq(namespaces.unsigned_abs().into()), 0)?]),
        (SYS_socket, families.into_iter().collect::<Result<_, _>>()?),
        (SYS_socketpair, vec![when(0, Eq, AF_UNIX)?]),
        // Allow only terminal, pipe and socket requests. A file system's own requests could reserve disk beyond the
        // limit.
        (SYS_ioctl, vec![when(1, MaskedEq(0xff00), 0x5400)?, when(1, MaskedEq(0xff00), 0x8900)?]),
        (SYS_fallocate, vec![when(1, Eq, 0)?]),
        // Allow these only on the calling process, so that the agent cannot change the gate's.
        (SYS_sched_setaffinity, vec![when(0, Eq, 0)?]),
        (SYS_prlimit64, vec![when(0, Eq, 0)?]),
    ];
    let plain = ALLOWED.iter().chain(BY_PROCESSOR).chain(EXTENDED_ATTRIBUTES).map(|call| (*call, Vec::new()));
    let rules: BTreeMap<_, _> = plain.chain(conditional).collect();
    let denial = SeccompAction::Errno(ENOSYS.unsigned_abs());
    SeccompFilter::new(rules, denial, SeccompAction::Allow, std::env::consts::ARCH.try_into()?)?.try_into()
}
