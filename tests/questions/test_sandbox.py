"""Each guard, tried against files, listeners and processes that the test makes itself."""

import os
import pickle
import signal
import socket
import subprocess
import sys
import threading
from textwrap import dedent

import pytest

from questions.format.problem import Problem
from questions.sandbox import runner
from questions.sandbox.jobs import DrawOne, Patience
from questions.sandbox.runner import Overran, SandboxFailed, run

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="The sandbox needs Linux")

FIRST_LINE = 5
# For code that writes a reply of its own.
CHANNEL = """
    import os, stat
    def is_socket(descriptor):
        try:
            return stat.S_ISSOCK(os.fstat(descriptor).st_mode)
        except OSError:
            return False
    [channel] = [descriptor for descriptor in range(64) if is_socket(descriptor)]
"""


def question(code):
    block = f"```python\n{dedent(code).strip()}\na = integer(1)\n```"
    return f"---\ntitle: T\n---\n{block}\n<<shown>>\n\n## a\nOne?\n"


def shown_by(code, **patience):
    return run(DrawOne(question(code), 0), trusted=False, patience=Patience(**patience))[0].content.prompt


def refused(code):
    with pytest.raises(Problem, match="may not use files, the network or other processes"):
        shown_by(code)


@pytest.fixture
def bystander():
    with subprocess.Popen(["sleep", "600"], env={"PATH": os.defpath, "CANARY": "made up"}) as process:
        yield process
        process.kill()


def test_code_can_compute_and_import_libraries():
    assert shown_by("import statistics\nshown = statistics.median([1, 5, 9]) + int(np.ones(2).sum())") == "7"


@pytest.mark.parametrize("family", [socket.AF_INET, socket.AF_UNIX])
@pytest.mark.parametrize("kind", [socket.SOCK_STREAM, socket.SOCK_DGRAM])
def test_no_network(family, kind, tmp_path_factory):
    with socket.socket(family, kind) as listener:
        listener.bind(("127.0.0.1", 0) if family == socket.AF_INET else f"{tmp_path_factory.mktemp('s')}/s")
        listener.setblocking(False)
        if kind == socket.SOCK_STREAM:
            listener.listen()
        refused(f"""
            import socket
            sender = socket.socket({int(family)}, {int(kind)})
            sender.connect({listener.getsockname()!r})
            shown = sender.send(b"hello")
        """)
        with pytest.raises(BlockingIOError):
            listener.accept() if kind == socket.SOCK_STREAM else listener.recv(5)


@pytest.mark.parametrize(
    "action",
    [
        "open(file).read()",
        "np.loadtxt(file)",
        "os.listdir(folder)",
        "open(file, 'a').write('1')",
        "open(folder + '/new', 'w')",
        "os.truncate(file, 0)",
        "os.remove(file)",
        "os.rename(file, folder + '/new')",
        "os.symlink(file, folder + '/new')",
        "os.mkdir(folder + '/new')",
        "os.chmod(file, 0)",
    ],
)
def test_no_files(action, tmp_path):
    file = tmp_path / "private"
    file.write_text("42")
    before = file.stat()
    refused(f"import os\nfile, folder = {str(file)!r}, {str(tmp_path)!r}\nshown = {action}")
    assert list(tmp_path.iterdir()) == [file]
    assert (file.read_text(), file.stat().st_mode) == ("42", before.st_mode)


def test_no_environment(bystander):
    assert shown_by("import os\nshown = len(os.environ)") == "0"
    refused(f"shown = open('/proc/{bystander.pid}/environ').read()")


@pytest.mark.parametrize(
    "action",
    [
        "os.fork()",
        "subprocess.run(['/bin/touch', mark])",
        "os.execv('/bin/touch', ['touch', mark])",
        "os.kill(pid, 9)",
    ],
)
def test_no_other_processes(action, tmp_path, bystander):
    refused(
        f"import os, subprocess\nmark, pid = {str(tmp_path / 'mark')!r}, {bystander.pid}\nshown = {action}"
    )
    assert not list(tmp_path.iterdir())
    assert bystander.poll() is None


def test_nothing_is_left_for_the_next_job():
    shown_by("np.left_behind = shown = 1")
    assert shown_by("shown = int(hasattr(np, 'left_behind'))") == "0"


@pytest.mark.parametrize(
    ("code", "patience"),
    [
        ("import time\nwhile True: pass", {"cpu_per_variant": 0.2}),
        ("import time\ntime.sleep(600)", {"wall_per_variant": 1}),
    ],
)
def test_slow_code_is_stopped_at_its_line(code, patience):
    with pytest.raises(Overran, match="still running") as raised:
        shown_by(code, **patience)
    assert raised.value.line == FIRST_LINE + 1


def test_code_that_ignores_its_timers_is_killed():
    code = "import signal, time\nsignal.signal(signal.SIGALRM, signal.SIG_IGN)\ntime.sleep(600)"
    with pytest.raises(Overran, match="ran out of time"):
        shown_by(code, wall_per_job=1)


def test_memory_is_capped():
    with pytest.raises(Problem, match="ran out of memory"):
        shown_by("shown = len(np.empty(2 * 1024**3, dtype='uint8'))")


def test_output_is_capped():
    with pytest.raises(Problem, match="more than 10 MB"):
        shown_by(CHANNEL + "    while True: os.write(channel, b' ' * 10**6)")


def test_printing_goes_nowhere(capfd):
    assert shown_by("import os\nos.write(1, b'out'), os.write(2, b'err')\nshown = 1") == "1"
    assert capfd.readouterr() == ("", "")


def test_only_plain_data_comes_back(tmp_path):
    class MakesAFolder:
        def __reduce__(self):
            return os.mkdir, (str(tmp_path / "made"),)

    for reply in pickle.dumps(MakesAFolder()), b'{"variants": [{"content": 1}]}', b"{}", b"[" * 10_000:
        with pytest.raises(Problem):
            shown_by(CHANNEL + f"    os.write(channel, {reply!r})\n    os._exit(0)")
    assert not list(tmp_path.iterdir())


def test_a_stop_signal_for_the_whole_service_spares_running_jobs():
    shown_by("shown = 1")
    server = runner._server.process
    server.send_signal(signal.SIGTERM)
    assert shown_by("shown = 2") == "2"
    assert runner._server.process is server


def test_a_server_that_cannot_start_says_why(tmp_path, monkeypatch):
    (tmp_path / "questions.py").write_text("raise ImportError('a library is missing')")
    monkeypatch.setitem(runner.ENVIRONMENT, "PYTHONPATH", str(tmp_path))
    monkeypatch.setattr(runner, "_server", None)
    with pytest.raises(SandboxFailed, match="ImportError: a library is missing"):
        shown_by("shown = 1")


def test_a_socket_stays_open_until_the_sandbox_has_it(monkeypatch):
    """As on macOS, a socket that its sender has closed meanwhile does not arrive."""
    send_fds = socket.send_fds

    def send_slowly(control, messages, descriptors):
        sent = os.fstat(descriptors[0])

        def arrive():
            if os.path.samestat(sent, os.fstat(descriptors[0])):
                send_fds(control, messages, descriptors)

        threading.Timer(0.1, arrive).start()

    monkeypatch.setattr(socket, "send_fds", send_slowly)
    assert shown_by("shown = 1") == "1"


@pytest.mark.parametrize("kernel", ["5.10.0-32-amd64", "6.12.48+deb13-amd64"])
def test_without_a_sandbox_only_trusted_code_runs(kernel, tmp_path):
    """In a process to which a kernel of this name denies Landlock."""
    (tmp_path / "sitecustomize.py").write_text(f"import platform\nplatform.release = lambda: {kernel!r}")
    script = f"""
        import errno, pyseccomp
        from questions.format.problem import Problem
        from questions.sandbox.jobs import DrawOne
        from questions.sandbox.runner import ENVIRONMENT, run

        ENVIRONMENT["PYTHONPATH"] += ":{tmp_path}"
        old_kernel = pyseccomp.SyscallFilter(pyseccomp.ALLOW)
        old_kernel.add_rule(pyseccomp.ERRNO(errno.ENOSYS), "landlock_create_ruleset")
        old_kernel.load()
        for trusted in True, False:
            try:
                print(run(DrawOne({question("shown = 7")!r}, 0), trusted=trusted)[0].content.prompt)
            except Problem as problem:
                print(problem.message)
    """
    output = subprocess.run(
        [sys.executable, "-c", dedent(script)], capture_output=True, text=True, check=True
    )
    trusted, untrusted = output.stdout.splitlines()
    assert trusted == "7"
    assert all(words in untrusted for words in ("no sandbox", "mockterm sync", "--trust-edits"))
