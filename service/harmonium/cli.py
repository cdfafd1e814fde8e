"""The `harmonium` command."""

import argparse
import os


def main() -> int:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    parser = argparse.ArgumentParser(prog="harmonium")
    serve = parser.add_subparsers(required=True).add_parser("serve")
    serve.add_argument("--port", type=int, default=8000)
    args = parser.parse_args()
    from gunicorn.app.base import BaseApplication

    from harmonium.api.app import create_app

    class Server(BaseApplication):
        def load_config(self):
            for key, value in dict(bind=f"127.0.0.1:{args.port}", threads=8, control_socket_disable=True).items():
                self.cfg.set(key, value)

        def load(self):
            return create_app()

    Server().run()
    return 0
