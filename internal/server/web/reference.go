package web

import (
	"bytes"
	"encoding/json"
	"html/template"
	"path"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/paraphrased/paraphrased/api"
	"github.com/paraphrased/paraphrased/internal/judge"
)

// node is a part of the spec, in the order that it was written. Asking it for
// something that is not there gives an empty node, which keeps the template short.
type node struct {
	Key         string
	value, root *yaml.Node
}

// Entries returns the fields of a mapping, or the items of a list.
func (n node) Entries() (entries []node) {
	if n.value == nil {
		return nil
	}
	for i, child := range n.value.Content {
		if n.value.Kind != yaml.MappingNode {
			entries = append(entries, node{"", child, n.root})
		} else if i%2 == 1 {
			entries = append(entries, node{n.value.Content[i-1].Value, child, n.root})
		}
	}
	return entries
}

// Get follows a path of keys.
func (n node) Get(keys ...string) node {
	if len(keys) == 0 {
		return n
	}
	for _, entry := range n.Entries() {
		if entry.Key == keys[0] {
			return entry.Get(keys[1:]...)
		}
	}
	return node{}
}

// Text returns the scalar at a path, or "".
func (n node) Text(keys ...string) string {
	if found := n.Get(keys...); found.value != nil {
		return found.value.Value
	}
	return ""
}

// Ref returns the name that the node's $ref points to, or "".
func (n node) Ref() string {
	if ref := n.Text("$ref"); ref != "" {
		return path.Base(ref)
	}
	return ""
}

// Resolved returns what the node's $ref points to, or else the node.
func (n node) Resolved() node {
	if ref := n.Text("$ref"); ref != "" {
		return node{"", n.root, n.root}.Get(strings.Split(ref, "/")[1:]...)
	}
	return n
}

// Requires reports whether an object's schema makes a field necessary.
func (n node) Requires(field string) bool {
	return slices.ContainsFunc(n.Get("required").Entries(), func(entry node) bool { return entry.Text() == field })
}

// JSON returns an example, indented.
func (n node) JSON() (string, error) {
	var indented bytes.Buffer
	err := json.Indent(&indented, []byte(n.compactJSON()), "", "  ")
	return indented.String(), err
}

func (n node) compactJSON() string {
	quote := func(text string) string {
		quoted, _ := json.Marshal(text) // a string always can be
		return string(quoted)
	}
	var parts []string
	for _, entry := range n.Entries() {
		if parts = append(parts, entry.compactJSON()); entry.Key != "" {
			parts[len(parts)-1] = quote(entry.Key) + ":" + parts[len(parts)-1]
		}
	}
	switch {
	case n.value.Kind == yaml.MappingNode:
		return "{" + strings.Join(parts, ",") + "}"
	case n.value.Kind == yaml.SequenceNode:
		return "[" + strings.Join(parts, ",") + "]"
	case n.value.ShortTag() == "!!str":
		return quote(n.value.Value)
	}
	return n.value.Value
}

func renderReference() (string, error) {
	var document yaml.Node
	if err := yaml.Unmarshal([]byte(api.OpenAPI), &document); err != nil {
		return "", err
	}
	functions := template.FuncMap{
		"reasons": func() map[judge.Code]string { return judge.Details },
		"upper":   strings.ToUpper, "split": strings.Split, "odd": func(i int) bool { return i%2 == 1 },
	}
	page, err := template.New("docs.html").Funcs(functions).ParseFS(files, "docs.html")
	if err != nil {
		return "", err
	}
	var html strings.Builder
	err = page.Execute(&html, node{"", document.Content[0], document.Content[0]})
	return html.String(), err
}
