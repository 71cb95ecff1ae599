package session

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"caskfilm/engine/project"
	"caskfilm/internal/fault"
	"caskfilm/internal/home"
	"caskfilm/internal/naming"
)

// ListedProject is a project that could be opened.
type ListedProject struct {
	Name string `json:"name"`
	Path string `json:"path"`
	Open bool   `json:"open,omitempty"`
	// Problem says why it cannot be read.
	Problem string `json:"problem,omitempty"`
}

// ProjectList is a page of the known projects, with the most recently opened first.
type ProjectList struct {
	Folder   string          `json:"projects_folder"`
	Projects []ListedProject `json:"projects"`
	Paging
}

const maxRecent = 30

func (s *Session[S]) recent() home.Document[[]string] {
	return home.Document[[]string]{Path: s.Own().Path("recent.json")}
}

// AddRecent puts a project first among the recent ones.
func (s *Session[S]) AddRecent(dir string) {
	err := s.recent().Update(func(dirs *[]string) {
		*dirs = slices.Insert(slices.DeleteFunc(*dirs, func(d string) bool { return d == dir }), 0, dir)
		*dirs = (*dirs)[:min(len(*dirs), maxRecent)]
	})
	if err != nil {
		s.Log.Warn().Err(err).Msg("the list of recent projects was not updated")
	}
}

// knownProjects lists the folders of recent projects and of those in the projects folder.
func (s *Session[S]) knownProjects() []string {
	paths, _ := s.recent().Read()
	entries, _ := os.ReadDir(s.Own().Projects)
	for _, entry := range entries {
		if strings.HasSuffix(entry.Name(), s.Format.App.Extension) {
			paths = append(paths, filepath.Join(s.Own().Projects, entry.Name()))
		}
	}
	var dirs []string
	for _, path := range paths {
		if dir, err := project.Folder(s.Format.App, path); err == nil && !slices.Contains(dirs, dir) {
			dirs = append(dirs, dir)
		}
	}
	return dirs
}

func (s *Session[S]) listProject(dir string) ListedProject {
	if open := s.Current(); open != nil && open.Dir == dir {
		return ListedProject{Name: project.BaseOf(open.Snapshot()).Info().Name, Path: dir, Open: true}
	}
	info, err := project.Peek(dir)
	if err != nil {
		return ListedProject{Name: strings.TrimSuffix(filepath.Base(dir), s.Format.App.Extension), Path: dir, Problem: err.Error()}
	}
	return ListedProject{Name: info.Name, Path: dir}
}

// ListProjects reads a page of the known projects.
func (c Call[S]) ListProjects(page Page) (ProjectList, error) {
	list := ProjectList{Folder: c.Own().Projects}
	list.Projects, list.Paging = PageOf(c.knownProjects(), page, c.listProject)
	return list, nil
}

// findProject returns the folder of the project at a path, or else of the one known project with a name.
func (c Call[S]) findProject(path, name string) (string, error) {
	if (path == "") == (name == "") {
		return "", fault.Invalid("give either path or name; project_list shows both")
	}
	if path != "" {
		return c.folderOf(path)
	}
	var names, byName, byFolder []string
	for _, dir := range c.knownProjects() {
		listed := c.listProject(dir)
		names = append(names, listed.Name)
		if naming.Same(listed.Name, name) {
			byName = append(byName, dir)
		} else if naming.Same(filepath.Base(dir), strings.TrimSuffix(name, c.Format.App.Extension)+c.Format.App.Extension) {
			byFolder = append(byFolder, dir)
		}
	}
	if len(byName) == 0 {
		byName = byFolder
	}
	switch len(byName) {
	case 0:
		return "", fault.Unknown("project", name, slices.Values(names))
	case 1:
		return byName[0], nil
	}
	return "", fault.Invalid("several projects are called %q; give the path of one: %s", name, strings.Join(byName, ", "))
}
