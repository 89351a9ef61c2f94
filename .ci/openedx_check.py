"""Runs examples/openedx against the real queue views of edx-submissions, on loopback.

Its arguments are the grader's binary, the URL of a server that has examples/course, and the grader's -score.
"""

import json
import os
import signal
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable
from typing import Any
from wsgiref.simple_server import make_server

import django
from django.conf import settings
from django.core.management import call_command
from django.core.wsgi import get_wsgi_application


def set_up(folder: str) -> None:
    settings.configure(
        SECRET_KEY="only for this check",
        ALLOWED_HOSTS=["127.0.0.1"],
        ROOT_URLCONF="submissions.urls",
        USE_TZ=True,
        DATABASES={
            "default": {
                "ENGINE": "django.db.backends.sqlite3",
                "NAME": f"{folder}/db",
                "OPTIONS": {"transaction_mode": "IMMEDIATE"},
            }
        },
        INSTALLED_APPS=[f"django.contrib.{name}" for name in ("auth", "contenttypes", "sessions")] + ["submissions"],
        MIDDLEWARE=[
            "django.contrib.sessions.middleware.SessionMiddleware",
            "django.middleware.csrf.CsrfViewMiddleware",
            "django.contrib.auth.middleware.AuthenticationMiddleware",
        ],
    )
    django.setup()
    call_command("migrate", verbosity=0)


def wait_for(what: str, done: Callable[[], bool]) -> None:
    deadline = time.monotonic() + 60
    while not done():
        if time.monotonic() > deadline:
            sys.exit(f"gave up waiting for {what}")
        time.sleep(0.1)


def check(grader: str, server: str, scale: str) -> None:
    # Django's models can be imported only once it is set up.
    from django.contrib.auth.models import Group, User
    from django.contrib.sessions.models import Session
    from submissions import api
    from submissions.models import ExternalGraderDetail

    User.objects.create_user("grader", password="secret").groups.add(Group.objects.create(name="xqueue"))

    def student(name: str) -> dict[str, str]:
        return {"student_id": name, "course_id": "economics", "item_id": "rates", "item_type": "problem"}

    def submit(name: str, exercise: str, answer: str, worth: int = 1) -> None:
        api.create_external_grader_detail(student(name), answer, "paraphrased", name, exercise, points_possible=worth)

    def graded(name: str) -> tuple[int, Any]:
        detail = ExternalGraderDetail.objects.filter(queue_key=name)
        wait_for(f"{name}'s grade", lambda: detail.get().status == "retired")
        return api.get_score(student(name))["points_earned"], json.loads(detail.get().grader_reply)

    xqueue = make_server("127.0.0.1", 0, get_wsgi_application())
    threading.Thread(target=xqueue.serve_forever, daemon=True).start()
    submit("ada", "no-such-exercise", "anything")
    whole, part = "Loans cost more, so people spend less.", "Loans cost more."
    submit("bo", "1-interest-rates", whole)
    command = [grader, "-xqueue", f"http://127.0.0.1:{xqueue.server_port}", "-server", server, "-poll", "200ms"]
    command += ["-score", scale]
    with subprocess.Popen(command, env=os.environ | {"XQUEUE_USER": "grader", "XQUEUE_PASSWORD": "secret"}) as process:
        try:
            assert graded("bo") == (1, {"correct": True, "score": 1, "msg": "<p>That&#39;s right.</p>"})
            Session.objects.all().delete()
            for name, exercise, answer, worth, want in [
                ("cy", "1-interest-rates", part, 1, 0),
                ("di", "1-interest-rates/3", part, 3, 2),
                ("ed", "1-interest-rates/3", whole, 3, 3),
                ("flo", "1-interest-rates/3", f"<p>{whole}</p>", 3, 2),  # The tags make it uncertain.
            ]:
                submit(name, exercise, answer, worth)
                points, reply = graded(name)
                assert (points, reply["correct"]) == (want, want == worth), (name, points, reply)
            assert api.get_score(student("ada")) is None
        finally:
            process.send_signal(signal.SIGTERM)
    assert process.returncode == 0


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as work:
        set_up(work)
        check(*sys.argv[1:])
