package e2e

import (
	"flag"
	"fmt"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/getkin/kin-openapi/openapi3"

	"github.com/paraphrased/paraphrased/internal/base/testenv"
)

// The snapshot has a line for each name that a release has promised. Lines are only ever added.
const snapshot = "testdata/released.txt"

var release = flag.String(
	"release",
	"",
	"a folder with the source of a release, whose names are to be added to "+snapshot,
)

func TestNoReleasedNameGoes(t *testing.T) {
	promised := strings.Split(strings.TrimSpace(string(testenv.Must(os.ReadFile(snapshot)))), "\n")
	if *release != "" {
		promised = slices.Compact(slices.Sorted(slices.Values(append(promised, namesOf(t, *release)...))))
		if err := os.WriteFile(snapshot, []byte(strings.TrimSpace(strings.Join(promised, "\n"))+"\n"),
			0o600); err != nil {
			t.Fatal(err)
		}
	}
	current := namesOf(t, testenv.Root())
	for _, name := range promised {
		if !slices.Contains(current, name) {
			t.Errorf("this has gone or changed: %s", name)
		}
	}
}

func namesOf(t *testing.T, root string) []string {
	programs := t.TempDir()
	goCommand(root, "build", "-o", programs, "./cmd/server", "./cmd/paraphrase")
	return slices.Concat(
		goNames(root),
		flagNames(programs),
		fieldNames(root),
		metricNames(t, filepath.Join(programs, "server")),
	)
}

func goNames(root string) (names []string) {
	compiled := importer.ForCompiler(token.NewFileSet(), "gc", func(path string) (io.ReadCloser, error) {
		return os.Open(strings.TrimSpace(goCommand(root, "list", "-export", "-f", "{{.Export}}", path)))
	})
	add := func(owner string, object types.Object) {
		if object.Exported() {
			names = append(names, "go "+owner+" "+describe(object))
		}
	}
	for path := range strings.FieldsSeq(goCommand(root, "list", "./pkg/...", "./api")) {
		pkg := testenv.Must(compiled.Import(path))
		for _, name := range pkg.Scope().Names() {
			object := pkg.Scope().Lookup(name)
			add(pkg.Name(), object)
			if _, isType := object.(*types.TypeName); !isType || !object.Exported() {
				continue
			}
			owner := pkg.Name() + "." + name
			for method := range types.NewMethodSet(types.NewPointer(object.Type())).Methods() {
				add(owner, method.Obj())
			}
			if fields, ok := object.Type().Underlying().(*types.Struct); ok {
				for field := range fields.Fields() {
					add(owner, field)
				}
			}
			if types.Comparable(object.Type()) {
				names = append(names, "go "+owner+" is comparable")
			}
		}
	}
	return names
}

func describe(object types.Object) string {
	switch object := object.(type) {
	case *types.Const:
		return object.Name() + " = " + object.Val().String()
	case *types.TypeName:
		return object.Name()
	}
	return object.Name() + " " + types.TypeString(object.Type(), (*types.Package).Name)
}

func flagNames(programs string) (names []string) {
	for _, command := range []string{
		"server", "paraphrase score", "paraphrase assess", "paraphrase evaluate", "paraphrase calibrate",
		"paraphrase parse", "paraphrase grade",
		"paraphrase encoder pull", "paraphrase check", "paraphrase export",
	} {
		words := strings.Fields(command + " --help")
		help, _ := exec.Command(filepath.Join(programs, words[0]), words[1:]...).Output() // an older release lacks some
		for _, found := range regexp.MustCompile(`(?m)^ +(?:-\w, )?(--[a-z-]+)`).FindAllStringSubmatch(strings.ReplaceAll(string(help), "[no-]", ""),
			-1) {
			if strings.HasPrefix(string(help), "Usage: "+command) {
				names = append(names, "flag "+command+" "+found[1])
			}
		}
	}
	return names
}

func fieldNames(root string) (names []string) {
	var walk func(path string, schema *openapi3.SchemaRef)
	walk = func(path string, schema *openapi3.SchemaRef) {
		if schema == nil {
			return
		}
		for _, kind := range schema.Value.Type.Slice() {
			names = append(names, "field "+path+" "+kind)
		}
		for _, value := range schema.Value.Enum {
			names = append(names, fmt.Sprint("field ", path, " = ", value))
		}
		for name, field := range schema.Value.Properties {
			walk(path+"."+name, field)
		}
		for _, part := range slices.Concat(schema.Value.AllOf, schema.Value.AnyOf, schema.Value.OneOf) {
			walk(path, part)
		}
		walk(path+"[]", schema.Value.Items)
	}
	spec := testenv.Must(openapi3.NewLoader().LoadFromFile(filepath.Join(root, "api", "openapi.yaml")))
	for path, item := range spec.Paths.Map() {
		for method, operation := range item.Operations() {
			names = append(names, "route "+method+" "+path)
			if operation.RequestBody != nil {
				walk(path+" request", operation.RequestBody.Value.Content["application/json"].Schema)
			}
			for _, content := range operation.Responses.Status(200).Value.Content {
				walk(path+" answer", content.Schema)
			}
		}
	}
	return names
}

func metricNames(t *testing.T, server string) (names []string) {
	address := freeAddress()
	start(t, nil, server, "--addr", address, "--encoder", "none")
	waitFor(t, "the server", func() bool { return metrics(address) != "" })
	testenv.Must(post("http://"+address+"/v1/score/batch", "", `{"pairs":[{},`+swappedPair+`]}`))
	testenv.Must(
		post(
			"http://"+address+"/v1/assess",
			"",
			`{"references":[{"id":"e","text":"Owls hunt."}],"answer":"they hunt"}`,
		),
	)
	for _, line := range regexp.MustCompile(`(?m)^paraphrased_\w+({.*})?`).FindAllString(metrics(address), -1) {
		names = append(names, "metric "+regexp.MustCompile(`="[^"]*"`).ReplaceAllString(line, ""))
	}
	return names
}
