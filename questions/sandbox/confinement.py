"""Takes away a child process's privileges, for good, before it runs an author's code."""

import errno
import math
import os
import resource
import site
import sys
import sysconfig
from pathlib import Path

from questions.sandbox.jobs import MAX_MEMORY_BYTES

try:
    import landlock
    import pyseccomp
except (ImportError, RuntimeError):  # not Linux, or no libseccomp
    landlock = pyseccomp = None

# Enough to compute and to import. Everything else fails: sockets, processes, signals, changes to files.
SYSTEM_CALLS = (
    "brk clock_getres clock_gettime clock_nanosleep close exit exit_group fstat futex getcwd getdents64 "
    "getpid getrandom gettid gettimeofday lseek lstat madvise mbind mmap mprotect mremap munmap newfstatat "
    "pread64 read readlink readlinkat restart_syscall rt_sigaction rt_sigprocmask rt_sigreturn "
    "sched_getaffinity sched_yield setitimer stat statx write"
)
WRITING = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC


class NoSandbox(Exception):
    pass


def limit_resources(seconds: float) -> None:
    limits = {resource.RLIMIT_CPU: math.ceil(seconds), resource.RLIMIT_CORE: 0, resource.RLIMIT_NOFILE: 64}
    if sys.platform == "linux":  # macOS refuses a limit on address space
        limits[resource.RLIMIT_AS] = MAX_MEMORY_BYTES
    for kind, limit in limits.items():
        _, ceiling = resource.getrlimit(kind)  # which the operator may have set lower still
        lowest = limit if ceiling == resource.RLIM_INFINITY else min(limit, ceiling)
        resource.setrlimit(kind, (lowest, lowest))


def confine() -> None:
    if landlock is None:
        raise NoSandbox("it needs Landlock and seccomp")
    try:
        _allow_reading_libraries_only()
        _allow_computing_only()
    except (OSError, landlock.LandlockError) as error:
        raise NoSandbox(str(error).splitlines()[-1]) from error
    except ValueError as error:  # landlock, explaining a refusal, cannot read a name such as 6.12.48+deb13
        raise NoSandbox("its kernel refuses Landlock") from error


def _allow_reading_libraries_only() -> None:
    libraries = [
        sysconfig.get_path("stdlib"),
        *site.getsitepackages(),
        site.getusersitepackages(),
        *(
            f"{prefix}/{lib}"
            for prefix in ("", "/usr", "/usr/local", sys.base_prefix)
            for lib in ("lib", "lib64")
        ),
    ]
    rules = landlock.Ruleset()
    reading = landlock.FSAccess.READ_FILE | landlock.FSAccess.READ_DIR
    rules.allow(*(path for path in libraries if Path(path).is_dir()), rules=reading)
    rules.apply()


def _allow_computing_only() -> None:
    calls = pyseccomp.SyscallFilter(pyseccomp.ERRNO(errno.EPERM))
    for name in SYSTEM_CALLS.split():
        calls.add_rule(pyseccomp.ALLOW, name)
    calls.add_rule(pyseccomp.ALLOW, "openat", pyseccomp.Arg(2, pyseccomp.MASKED_EQ, WRITING, 0))
    calls.load()
