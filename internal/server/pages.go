package server

import (
	"io"
	"net/http"

	"github.com/paraphrased/paraphrased/internal/server/web"
)

// contentSecurityPolicy lets a page load only this server's own files.
const contentSecurityPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; " +
	"img-src 'self'; " +
	"base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"

// pages returns a route for each page and file that a browser asks for.
func pages() map[string]handler {
	routes := map[string]handler{}
	for path, page := range web.Pages() {
		routes[path] = func(w http.ResponseWriter, _ *http.Request) error {
			content, err := page.Content()
			if err != nil {
				return err
			}
			w.Header().Set("Content-Type", page.ContentType)
			w.Header().Set("Content-Security-Policy", contentSecurityPolicy)
			w.Header().Set("Referrer-Policy", "no-referrer")
			w.Header().Set("Cache-Control", "no-cache")
			_, _ = io.WriteString(w, content) // it fails only if the client has gone
			return nil
		}
	}
	return routes
}
