// Package home knows where a user's own state lives: everything that is not inside a project.
package home

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
)

// folderName is what the operating system knows the folders by. They hold what all the apps share.
const folderName = "Cask Studio"

// Home is the set of per-user folders. None need exist yet.
type Home struct {
	// State holds settings and what running engines publish.
	State    string
	Cache    string
	Projects string
	// system means that these are the places that the operating system expects, where each app's folders go by its title.
	system bool
}

// At keeps everything under one folder.
func At(root string) Home {
	return Home{State: root, Cache: filepath.Join(root, "cache"), Projects: filepath.Join(root, "projects")}
}

// Find uses CASKFILM_HOME when it is set, and otherwise the places that the operating system expects.
func Find() (Home, error) {
	if root := os.Getenv("CASKFILM_HOME"); root != "" {
		root, err := filepath.Abs(root)
		return At(root), err
	}
	user, err := os.UserHomeDir()
	if err != nil {
		return Home{}, fmt.Errorf("%w; set CASKFILM_HOME to a folder for the app's state", err)
	}
	config, err := os.UserConfigDir()
	if err != nil {
		return Home{}, err
	}
	cache, err := os.UserCacheDir()
	if err != nil {
		return Home{}, err
	}
	films := "Videos"
	if runtime.GOOS == "darwin" {
		films = "Movies"
	}
	return Home{
		State:    filepath.Join(config, folderName),
		Cache:    filepath.Join(cache, folderName),
		Projects: filepath.Join(user, films, folderName),
		system:   true,
	}, nil
}

// Path returns a place inside the state folder.
func (h Home) Path(parts ...string) string {
	return filepath.Join(append([]string{h.State}, parts...)...)
}
