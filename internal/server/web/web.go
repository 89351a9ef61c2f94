// Package web holds what a browser is shown: the playground, the teachers' page, and the reference
// page that is made from the OpenAPI spec.
package web

import (
	"embed"
	"path"
	"sync"

	"github.com/paraphrased/paraphrased/api"
)

//go:embed assets *.html
var files embed.FS

var contentTypes = map[string]string{
	".html": "text/html; charset=utf-8", ".js": "text/javascript; charset=utf-8",
	".css": "text/css; charset=utf-8", ".svg": "image/svg+xml",
}

// Page is one document.
type Page struct {
	ContentType string
	Content     func() (string, error)
}

func embedded(name string) Page {
	return Page{contentTypes[path.Ext(name)], func() (string, error) {
		content, err := files.ReadFile(name)
		return string(content), err
	}}
}

// Pages returns every page by its path.
func Pages() map[string]Page {
	pages := map[string]Page{
		"/":             embedded("index.html"),
		"/review":       embedded("review.html"),
		"/docs":         {contentTypes[".html"], sync.OnceValues(renderReference)},
		"/openapi.yaml": {"application/yaml", func() (string, error) { return api.OpenAPI, nil }},
	}
	assets, _ := files.ReadDir("assets") // the compiler has checked that it is there
	for _, asset := range assets {
		pages["/assets/"+asset.Name()] = embedded("assets/" + asset.Name())
	}
	return pages
}
