from tests.support.git import Clone
from tests.support.names import change
from workreg.checkout import code_index
from workreg_contracts.views import HostPolicy

FILES = {
    "auth/auth.go": """package auth
        const Limit = 3
        type Store struct{ Limit int }
        func Verify(n int) bool { return n < Limit }
        func (s *Store) Get() { s.open() }
        func (s *Store) open() { _ = Store{Limit: 1} }
        func shadowed(Verify func()) { Verify(); for Limit := range 3 { _ = Limit } }
        func loop() { loop() }""",
    "auth/os_linux.go": "package auth\nfunc home() {}\nfunc here() { home() }",
    "auth/os_windows.go": "package auth\nfunc home() {}",
    "auth/use.go": "package auth\nfunc there() { home(); helper() }",
    "auth/auth_test.go": "package auth\nfunc helper() {}\nfunc TestIn() { helper() }",
    "auth/out_test.go": """package auth_test
        import "x.example/api/auth"
        func TestOut() { auth.Verify(Limit) }""",
    "web/login.go": """package web
        import ("fmt"; who "x.example/api/auth"; "x.example/tools/v2/text")
        func Login(store *who.Store) { who.Verify(1); store.Get(); fmt.Verify() }
        func literal() { s := &who.Store{}; s.Get() }
        func unknown() { s := open(); s.Get(); who := 1; who.Verify() }
        var Words = words.Count""",
    "tools/text/text.go": "package words\nvar Count = 1",
}
MODULES = {"go.mod": "module x.example/api\n", "tools/go.mod": '// tools\nmodule "x.example/tools/v2"\r\n'}


def index_of(folder, files):
    clone = Clone.init(folder)
    change(clone, files)
    return code_index.read(clone.path, clone.commit(), HostPolicy(), lambda *_: None)


def test_uses_are_found_where_they_are_certain_and_nowhere_else(tmp_path):
    users, _ = index_of(tmp_path, FILES | MODULES)

    assert users == {
        "auth/auth.go#Limit": {"auth/auth.go#Verify"},
        "auth/auth.go#Verify": {"web/login.go#Login", "auth/out_test.go#TestOut"},
        "auth/auth.go#Store": {
            *("auth/auth.go#Store.Get", "auth/auth.go#Store.open"),
            *("web/login.go#Login", "web/login.go#literal"),
        },
        "auth/auth.go#Store.open": {"auth/auth.go#Store.Get"},
        "auth/auth.go#Store.Get": {"web/login.go#Login", "web/login.go#literal"},
        "auth/os_linux.go#home": {"auth/os_linux.go#here"},
        "auth/auth_test.go#helper": {"auth/auth_test.go#TestIn"},
        "tools/text/text.go#Count": {"web/login.go#Words"},
    }


def test_a_method_is_found_through_a_functions_result_and_a_field(tmp_path):
    source = """package a
        type Store struct{}
        type App struct{ store *Store }
        func (s *Store) Get() {}
        func open() *App { return nil }
        func run() { open().store.Get() }"""

    users, _ = index_of(tmp_path, {"a.go": source})

    assert users["a.go#Store.Get"] == {"a.go#run"}
    assert users["a.go#App"] == {"a.go#open"}


def test_vendored_test_sensitive_and_broken_code_is_left_out(tmp_path):
    source = "package a\nfunc used() {}\nfunc user() { used() }\n"
    paths = ["a.go", "vendor/a/a.go", "a/testdata/a.go", "_old/a.go", "b/a.py", "c/secrets.go"]

    found = index_of(tmp_path, dict.fromkeys(paths, source) | {"d/a.go": f"{source}func ("})

    assert found == ({"a.go#used": {"a.go#user"}}, 1)


def test_chunks_hold_every_use_once_but_for_symbols_that_too_much_uses():
    users = {f"a.go#S{n}": {f"b.go#U{m}" for m in range(n % 27)} for n in range(3_000)}

    chunks = code_index.chunks(users)

    assert len(chunks) > 3
    assert sorted((use.symbol, set(use.used_by)) for chunk in chunks for use in chunk) == sorted(
        (symbol, used_by) for symbol, used_by in users.items() if len(used_by) <= 25
    )
