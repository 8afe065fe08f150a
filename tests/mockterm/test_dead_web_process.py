import json

import psutil

from tests.support.processes import MOCKTERM, Service, answers_ok, eventually, free_port


def test_a_web_process_that_dies_is_logged_and_replaced_however_often(site_variables, tmp_path):
    port, log = free_port(), tmp_path / "log"

    def is_serving():
        return answers_ok(f"http://127.0.0.1:{port}/health/")

    def listeners():
        return [
            process
            for process in web.family()
            if any(each.status == psutil.CONN_LISTEN for each in process.net_connections())
        ]

    command = [*MOCKTERM, "serve", "--port", port, "--processes", 1]
    with (
        log.open("w") as output,
        Service(command, is_ready=is_serving, env=site_variables, stderr=output) as web,
    ):
        for _ in range(2):  # at the second, Granian itself gives up
            victim = listeners()[-1]
            victim.kill()
            victim.wait(30)
            eventually(is_serving)

    messages = [json.loads(line)["message"] for line in log.read_text().splitlines()]
    assert messages.count("Unexpected exit from worker-1") == 2
