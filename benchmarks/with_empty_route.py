"""The `harmonium` command, with one more route that reads a request and does nothing."""

import sys

import flask

from harmonium.cli import main


class WithEmptyRoute(flask.Flask):
    def __init__(self, *arguments, **options):
        super().__init__(*arguments, **options)
        self.add_url_rule("/empty", "empty", self.nothing, methods=["POST"])

    @staticmethod
    def nothing():
        flask.request.environ["wsgi.input"].read(flask.request.content_length)
        return flask.Response(b"{}", content_type="application/json")


if __name__ == "__main__":
    flask.Flask = WithEmptyRoute
    sys.exit(main())
