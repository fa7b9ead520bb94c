// Prints the type errors of the packages that hold the given files, by the checker of Go's standard library.
// Run it in a module's root. Packages from outside the module are not loaded, so their use is not checked.
package main

import (
	"errors"
	"fmt"
	"go/ast"
	"go/build"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"path"
	"regexp"
	"strings"
)

type loader struct {
	module   string
	files    *token.FileSet
	imported map[string]*types.Package
}

func (l loader) Import(name string) (*types.Package, error) {
	folder, isInside := strings.CutPrefix(name+"/", l.module+"/")
	if _, isKnown := l.imported[name]; isInside && !isKnown {
		l.imported[name] = nil // An import cycle ends here.
		if found, _ := build.ImportDir(path.Clean(folder), 0); len(found.GoFiles) > 0 {
			l.imported[name] = l.check(name, folder, found.GoFiles, false)
		}
	}
	if l.imported[name] == nil {
		return nil, errors.New("not in the module")
	}
	return l.imported[name], nil
}

func (l loader) check(name, folder string, files []string, isReported bool) *types.Package {
	var parsed []*ast.File
	for _, file := range files {
		if tree, _ := parser.ParseFile(l.files, path.Join(folder, file), nil, parser.SkipObjectResolution); tree != nil {
			parsed = append(parsed, tree)
		}
	}
	config := types.Config{Importer: l, IgnoreFuncBodies: !isReported, Error: func(err error) {
		if isReported {
			fmt.Println(strings.Join(strings.Fields(err.Error()), " "))
		}
	}}
	checked, _ := config.Check(name, l.files, parsed, nil)
	return checked
}

func main() {
	l := loader{files: token.NewFileSet(), imported: map[string]*types.Package{}}
	text, _ := os.ReadFile("go.mod")
	if found := regexp.MustCompile(`(?m)^module\s+(\S+)`).FindSubmatch(text); found != nil {
		l.module = string(found[1])
	}
	folders := map[string]bool{}
	for _, file := range os.Args[1:] {
		folders[path.Dir(file)] = true
	}
	for folder := range folders {
		found, _ := build.ImportDir(folder, 0)
		name := path.Join(l.module, folder)
		l.check(name, folder, append(found.GoFiles, found.TestGoFiles...), true)
		l.check(name+"_test", folder, found.XTestGoFiles, true)
	}
}
