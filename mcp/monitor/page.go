package monitor

import (
	"bytes"
	"embed"
	"html/template"
	"io/fs"
	"net/http"

	"caskfilm/internal/app"
)

// files has what any app's page is made of in shared/, and each app's own views in a folder of its name.
//
//go:embed page
var files embed.FS

// routePage serves the shared shell with an app's views in it, and the files of both.
func routePage(mux *http.ServeMux, a app.App) error {
	page, err := fs.Sub(files, "page")
	if err != nil {
		return err
	}
	shell, err := template.ParseFS(page, "shared/shell.html", a.Name+"/views.html")
	if err != nil {
		return err
	}
	var index bytes.Buffer
	if err := shell.Execute(&index, a); err != nil {
		return err
	}
	mux.HandleFunc("GET /", func(w http.ResponseWriter, request *http.Request) {
		if request.URL.Path != "/" {
			http.NotFound(w, request)
			return
		}
		send(w, http.StatusOK, "text/html; charset=utf-8", index.Bytes())
	})
	mux.Handle("GET /shared/", http.FileServerFS(page))
	mux.Handle("GET /"+a.Name+"/", http.FileServerFS(page))
	return nil
}
