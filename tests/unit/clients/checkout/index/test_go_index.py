from workreg.checkout.index import building, go_packages, go_references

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
MODULES = {"go.mod": b"module x.example/api\n", "tools/go.mod": b'// tools\nmodule "x.example/tools/v2"\r\n'}


def test_uses_are_found_where_they_are_certain_and_nowhere_else():
    files = {path: go_references.read(source.encode()) for path, source in FILES.items()}

    assert go_packages.users(files, MODULES) == {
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


def test_vendored_test_and_broken_code_is_left_out():
    paths = ["a.go", "b/go.mod", "vendor/a/a.go", "a/testdata/a.go", "_old/a.go", "a.py"]

    assert list(filter(go_packages.is_source, paths)) == ["a.go", "b/go.mod"]
    assert go_references.read(b"package a\nfunc (") is None


def test_chunks_hold_every_use_once_but_for_symbols_that_too_much_uses():
    users = {f"a.go#S{n}": {f"b.go#U{m}" for m in range(n % 27)} for n in range(3_000)}

    chunks = building.chunks(users)

    assert len(chunks) > 3
    assert sorted((use.symbol, set(use.used_by)) for chunk in chunks for use in chunk) == sorted(
        (symbol, used_by) for symbol, used_by in users.items() if len(used_by) <= 25
    )
