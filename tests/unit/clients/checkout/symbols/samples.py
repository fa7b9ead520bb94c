"""Samples of code, in which a comment names what its line belongs to, and of documents."""

import textwrap

from workreg.checkout.symbols.formats import lines_of

SAMPLES = {
    "a.go": """
        package a

        import (
            "fmt" // <imports>
        )

        const (
            Small = iota

            Large = 2 + // Large
                3
        )

        // Login is documented.
        // And more. Server.Login
        func (s *Server[T]) Login(name string) {
            raw := `

        func NotOne() {

        `
            fmt.Println(raw) // Server.Login
        }

        type Server[T any] struct {
            port int // Server
        }

        func TestLogin(t *testing.T) {
            var shared = 1 // TestLogin
            cases := []struct{ name string }{
                {
                    name: "an empty name",
                    want: 1, // TestLogin / an empty name
                },
            }
            t.Run("twice", func(t *testing.T) {
                check(cases) // TestLogin / twice
            })
        }
    """,
    "a.py": """
        import os
        import re  # <imports>
        import sys

        LIMITS = [
            1,  # LIMITS
        ]


        class Server:
            # Said of the class. Server

            @property
            @cached  # Server.port
            async def port(self):
                def inner():
                    return 1  # Server.port

                return inner

            class Options:
                def get(self):
                    x = 1  # Server.Options.get
                    return x


        if os.name == "nt":

            def only_here():
                x = 1  # only_here
                return x
    """,
    "a.ts": """
        import {
          a, // <imports>
        } from "a";

        export const handler = async () => {
          await a(); // handler
        };

        export default class Server {
          /** Said of login. */
          @logged() // Server.login
          async login() {}

          #secret() {
            return 1; // Server.#secret
          }
        }

        export interface Options {
          retry(
            times: number, // Options.retry
          ): void;
        }

        describe("login", () => {
          beforeEach(() => {
            reset(); // login / beforeEach
          });

          it.each([1])("refuses a wrong word", () => {
            expect(1); // login / refuses a wrong word
          });
        });
    """,
    "a.jsx": """
        const {
          a, // <imports>
        } = require("a");

        Server.prototype.login = function () {
          return <b>{a}</b>; // Server.login
        };

        module.exports = {
          start() {
            run(); // module.exports.start
          },
        };
    """,
    "a.rs": """
        use std::{
            fmt, // <imports>
        };

        #[derive(Debug)]
        struct Server<T> {
            port: T, // Server
        }

        impl<T> fmt::Display for crate::Server<T> {
            fn fmt(&self) {
                todo!() // Server.fmt
            }
        }

        #[cfg(test)]
        mod tests {
            #[test]
            #[ignore] // tests.logs_in
            fn logs_in() {}
        }
    """,
    "A.java": """
        package a;

        import a.A;
        import a.B; // <imports>
        import a.C;

        public class Server {
            static final int[] PORTS = {
                80, // Server.PORTS
            };

            Server() {
                start(); // Server.Server
            }

            enum Mode {
                FAST;

                @Override
                public String toString() {
                    return ""; // Server.Mode.toString
                }
            }
        }
    """,
}
DOCUMENTS = {
    "package.json": (
        '{\n  "name": "a",\n  "dependencies": {\n    "left": "1",\n    "mid": "1",\n    "right": "1"\n  }\n}',
        {1: "name", 4: "dependencies.mid"},
    ),
    "ci.yaml": (
        "on: push\njobs:\n  test:\n    steps:\n      - run: a\n      - run: b\n\n  'lint':\n    x: 1",
        {4: "jobs.test.steps", 8: "jobs.lint.x"},
    ),
    "Cargo.toml": ('top = 1\n\n[dependencies]\na = "1"\n"b" = [\n  1,\n]', {0: "top", 5: "dependencies.b"}),
    "go.mod": (
        "module a\n\ngo 1.22\n\nrequire (\n\tx.example/b v1.0.0 // indirect\n)\nreplace c => ../c",
        {2: "go", 5: "require x.example/b", 7: "replace c"},
    ),
    "go.sum": ("x.example/a v1 h1:x\nx.example/b v1 h1:y", {1: "x.example/b"}),
    "Cargo.lock": ('[[package]]\nname = "a"\nversion = "1"\n\n[[package]]\nname = "b"', {2: "a"}),
    "yarn.lock": ('"@scope/a@^1":\n  version "1"\n\nb@2:\n  version "2"', {1: "@scope/a", 4: "b"}),
    "requirements.txt": ("a==1\nb[c]>=2", {1: "b"}),
    "tox.ini": ("[tox]\nenvs = a\n[test]\ndeps =\n  a\n  b", {1: "tox.envs", 4: "test.deps"}),
    "README.md": (
        "Title\n=====\nfirst\n\n## Use ##\n```sh\n# no heading\n```\nlast\n# End\nx",
        {2: "Title", 8: "Title / Use", 10: "End"},
    ),
    "guide.rst": (
        "=====\nTitle\n=====\n\nUse\n---\nx\n\n----\n\ny\n\nMore\n----\nz",
        {10: "Title / Use", 14: "Title / More"},
    ),
}


def sample(file):
    return lines_of(
        (DOCUMENTS[file][0] if file in DOCUMENTS else textwrap.dedent(SAMPLES[file]).strip()).encode()
    )
