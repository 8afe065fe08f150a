import signal
import socket
import subprocess
from contextlib import contextmanager

import psutil
import pytest
from playwright.sync_api import expect

from mockterm.demo.sample import create_sample_course
from tests.support.processes import MOCKTERM, environment, eventually, free_port, mockterm, running


@contextmanager
def demo(port, data):
    command = [*MOCKTERM, "demo", "--port", port, "--data", data]
    with running(command, env=environment(), stdout=subprocess.PIPE, text=True) as process:
        assert f"http://127.0.0.1:{port}/" in process.stdout.readline()
        yield process


def expect_all_to_end(process, stop):
    children = psutil.Process(process.pid).children(recursive=True)
    assert len(children) >= 3
    process.send_signal(stop)
    process.wait(30)
    eventually(lambda: not any(c.is_running() and c.status() != psutil.STATUS_ZOMBIE for c in children), 30)


def test_a_student_sits_the_core_midterm_and_a_ta_reads_it_after_a_restart(new_context, tmp_path):
    port = free_port()
    page = new_context(f"http://127.0.0.1:{port}").new_page()
    page.set_default_timeout(90_000)
    with demo(port, tmp_path) as process:
        page.goto("/")
        page.click("button[value=student]")
        page.get_by_role("link", name="Core midterm").click()
        page.get_by_role("button", name="Start the exam").click()
        expect(page.locator(".question")).to_have_count(5)
        page.fill("#q4-formula input", "(b-a)^2 ln(2/δ)/(2ε²)")
        page.get_by_role("button", name="Finish").click()
        page.get_by_role("button", name="Submit for grading").click()
        expect(page.locator(".score")).to_have_text("3 of 37 points", timeout=60_000)
        seen = page.locator(".question > .prose").all_inner_texts()
        result = page.url.split("/")[-3]
        expect_all_to_end(process, signal.SIGINT)
        assert process.returncode == 0

    with demo(port, tmp_path) as process:
        page.goto("/demo/")
        page.click("button[value=ta]")
        page.goto(f"/courses/1/results/{result}/")
        assert page.locator(".question > .prose").all_inner_texts() == seen
        expect_all_to_end(process, signal.SIGKILL)


def test_a_busy_port_gets_one_line(tmp_path):
    with socket.create_server(("127.0.0.1", 0), reuse_port=True) as busy:
        result = mockterm("demo", "--port", busy.getsockname()[1], "--data", tmp_path)
    assert (result.returncode, result.stderr.count("\n")) == (1, 1)
    assert "already in use" in result.stderr


def test_an_unwritable_data_folder_gets_one_line(tmp_path):
    (tmp_path / "file").touch()
    result = mockterm("demo", "--port", free_port(), "--data", tmp_path / "file" / "data")
    assert (result.returncode, result.stderr.count("\n")) == (1, 1)
    assert "Cannot write to the data folder" in result.stderr


def test_the_real_site_has_no_one_click_sign_in(client):
    assert client.post("/demo/", {"role": "instructor"}).status_code == 404


@pytest.mark.urls("mockterm.demo.urls")
@pytest.mark.parametrize(
    ("method", "role", "headers", "signs_in"),
    [
        ("post", "ta", {}, True),
        ("get", "ta", {}, False),
        ("post", "someone", {}, False),
        ("post", "ta", {"REMOTE_ADDR": "192.0.2.1"}, False),
        ("post", "ta", {"HTTP_X_FORWARDED_FOR": "192.0.2.1"}, False),
        ("post", "ta", {"HTTP_HOST": "rebound.example"}, False),
    ],
)
def test_one_click_sign_in_is_a_local_post_for_a_sample_account(
    db, client, settings, method, role, headers, signs_in
):
    settings.DEMO = True
    create_sample_course()
    getattr(client, method)("/demo/", {"role": role}, **headers)
    assert ("_auth_user_id" in client.session) is signs_in
