"""A Job Object of Windows: processes that share a limit on memory, and that end together.

Windows ends them when the last handle of the job closes. So they cannot outlive this process,
even if it is killed.
"""

import ctypes
import sys
import time
from ctypes import c_int64, c_size_t, c_uint32, c_uint64, c_void_p

assert sys.platform == "win32"

BASIC_ACCOUNTING, PROCESS_LIST, EXTENDED_LIMITS = 1, 3, 9
LIMIT_MEMORY, NO_CRASH_DIALOGUE, KILL_ON_CLOSE = 0x200, 0x400, 0x2000
TERMINATE_SET_QUOTA_AND_RESUME = 0x1 | 0x100 | 0x800
QUERY = 0x1000
MOST_LISTED = 1024
ENDING_SECONDS = 10.0

kernel32 = ctypes.WinDLL("kernel32", use_last_error=True)
kernel32.CreateJobObjectW.restype = kernel32.OpenProcess.restype = c_void_p
ntdll = ctypes.WinDLL("ntdll")


class BasicLimits(ctypes.Structure):
    """`JOBOBJECT_BASIC_LIMIT_INFORMATION`"""

    _fields_ = (
        ("user_times", c_int64 * 2),
        ("flags", c_uint32),
        ("working_set", c_size_t * 2),
        ("processes", c_uint32),
        ("affinity", c_size_t),
        ("classes", c_uint32 * 2),
    )


class ExtendedLimits(ctypes.Structure):
    """`JOBOBJECT_EXTENDED_LIMIT_INFORMATION`"""

    _fields_ = (
        ("basic", BasicLimits),
        ("input_and_output", c_uint64 * 6),
        ("process_memory", c_size_t),
        ("job_memory", c_size_t),
        ("peaks", c_size_t * 2),
    )


class Accounting(ctypes.Structure):
    """`JOBOBJECT_BASIC_ACCOUNTING_INFORMATION`"""

    _fields_ = (
        ("times", c_int64 * 4),
        ("page_faults", c_uint32),
        ("started", c_uint32),
        ("running", c_uint32),
        ("terminated", c_uint32),
    )


class ProcessList(ctypes.Structure):
    """`JOBOBJECT_BASIC_PROCESS_ID_LIST`"""

    _fields_ = (("assigned", c_uint32), ("listed", c_uint32), ("ids", c_size_t * MOST_LISTED))


class MemoryCounters(ctypes.Structure):
    """`PROCESS_MEMORY_COUNTERS`"""

    _fields_ = (
        ("size_and_page_faults", c_uint32 * 2),
        ("working_set_and_pools", c_size_t * 6),
        ("committed", c_size_t),
        ("most_committed", c_size_t),
    )


class Job:
    """`end` must be called in the end."""

    def __init__(self, memory: int | None) -> None:
        self._handle = c_void_p(_checked(kernel32.CreateJobObjectW(None, None)))
        limits = ExtendedLimits()
        limits.basic.flags = KILL_ON_CLOSE | NO_CRASH_DIALOGUE
        if memory is not None:
            limits.basic.flags |= LIMIT_MEMORY
            limits.job_memory = memory
        block = ctypes.byref(limits), ctypes.sizeof(limits)
        _checked(kernel32.SetInformationJobObject(self._handle, EXTENDED_LIMITS, *block))

    def adopt_and_resume(self, pid: int) -> None:
        """The process was started suspended, so it has had no chance to start one outside."""
        process = c_void_p(_checked(kernel32.OpenProcess(TERMINATE_SET_QUOTA_AND_RESUME, 0, pid)))
        try:
            _checked(kernel32.AssignProcessToJobObject(self._handle, process))
            if status := ntdll.NtResumeProcess(process):
                raise ctypes.WinError(ntdll.RtlNtStatusToDosError(status))
        finally:
            kernel32.CloseHandle(process)

    def memory(self) -> int:
        """The bytes that its processes have committed."""
        processes = ProcessList()
        block = ctypes.byref(processes), ctypes.sizeof(processes)
        kernel32.QueryInformationJobObject(self._handle, PROCESS_LIST, *block, None)
        return sum(map(_committed, processes.ids[: processes.listed]))

    def terminate(self, status: int) -> None:
        """Starts to end every process, with this exit status."""
        kernel32.TerminateJobObject(self._handle, c_uint32(status))

    def end(self) -> None:
        """Ends every process, and waits until they have gone and their files are closed."""
        self.terminate(1)
        ends_at = time.monotonic() + ENDING_SECONDS
        while self._running() and time.monotonic() < ends_at:
            time.sleep(0.005)
        kernel32.CloseHandle(self._handle)

    def _running(self) -> int:
        counts = Accounting()
        block = ctypes.byref(counts), ctypes.sizeof(counts)
        kernel32.QueryInformationJobObject(self._handle, BASIC_ACCOUNTING, *block, None)
        return int(counts.running)


def _committed(pid: int) -> int:
    """A process that has gone has no memory."""
    counters = MemoryCounters()
    if process := c_void_p(kernel32.OpenProcess(QUERY, 0, pid)):
        kernel32.K32GetProcessMemoryInfo(process, ctypes.byref(counters), ctypes.sizeof(counters))
        kernel32.CloseHandle(process)
    return int(counters.committed)


def _checked(result: int | None) -> int:
    if not result:
        raise ctypes.WinError(ctypes.get_last_error())
    return result
