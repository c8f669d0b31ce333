// Licences prints the licence of everything that is built into Turnout: Go
// itself, Go modules, npm packages and fonts. Run it at the repository's root.
package main

import (
	"encoding/json"
	"fmt"
	"log"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// part is a library or a font. The field stated holds the licence that its manifest names, if any.
type part struct{ folder, stated string }

func main() {
	parts := map[string]part{}
	for _, add := range []func(map[string]part) error{addModules, addPackages} {
		if err := add(parts); err != nil {
			log.Fatal(err)
		}
	}
	namesByText := map[string][]string{}
	var texts []string
	for _, name := range slices.Sorted(maps.Keys(parts)) {
		text, err := parts[name].licence()
		if err != nil {
			log.Fatalf("%s: %v", name, err)
		}
		if namesByText[text] == nil {
			texts = append(texts, text)
		}
		namesByText[text] = append(namesByText[text], name)
	}
	fmt.Println("Turnout includes the following software and fonts, under these licences.")
	rule := strings.Repeat("=", 78)
	for _, text := range texts {
		fmt.Printf("\n%s\n%s\n%s\n\n%s\n", rule, strings.Join(namesByText[text], "\n"), rule, text)
	}
}

// addModules adds the Go modules that any build links, on any system.
func addModules(parts map[string]part) error {
	goroot, err := exec.Command("go", "env", "GOROOT").Output()
	if err != nil {
		return err
	}
	parts["The Go standard library"] = part{strings.TrimSpace(string(goroot)), "BSD-3-Clause"}
	for _, system := range []string{"linux", "darwin", "windows"} {
		for _, tags := range []string{"", "desktop,production"} {
			list := exec.Command("go", "list", "-deps", "-tags", tags, "-f",
				"{{with .Module}}{{if not .Main}}{{.Path}} {{.Version}}\t{{.Dir}}{{end}}{{end}}")
			list.Env, list.Stderr = append(os.Environ(), "GOOS="+system, "CGO_ENABLED=1"), os.Stderr
			lines, err := list.Output()
			if err != nil {
				return err
			}
			for line := range strings.Lines(string(lines)) {
				name, folder, _ := strings.Cut(strings.TrimSpace(line), "\t")
				parts[name] = part{folder: folder}
			}
		}
	}
	return nil
}

// addPackages adds the pages' dependencies, and the two tools whose own code ends up in the pages.
func addPackages(parts map[string]part) error {
	text, err := os.ReadFile("frontend/package-lock.json")
	if err != nil {
		return err
	}
	var lock struct {
		Packages map[string]struct {
			Version, License           string
			Dev, DevOptional, Optional bool
		}
	}
	if err := json.Unmarshal(text, &lock); err != nil {
		return err
	}
	for path, entry := range lock.Packages {
		folders := strings.Split(path, "node_modules/")
		name := folders[len(folders)-1]
		isDependency := name != "" && !entry.Dev && !entry.DevOptional && !entry.Optional
		if isDependency || name == "tailwindcss" || name == "vite" {
			parts[name+" "+entry.Version] = part{filepath.Join("frontend", path), entry.License}
		}
	}
	return nil
}

var licenceFile = regexp.MustCompile(`(?i)^((un)?licen[cs]e|copying|notice|patents|ofl)([-_.].*)?$`)

func (p part) licence() (string, error) {
	files, err := os.ReadDir(p.folder)
	if err != nil {
		return "", err
	}
	var texts []string
	for _, file := range files {
		if file.IsDir() || !licenceFile.MatchString(file.Name()) || filepath.Ext(file.Name()) == ".go" {
			continue
		}
		text, err := os.ReadFile(filepath.Join(p.folder, file.Name()))
		if err != nil {
			return "", err
		}
		texts = append(texts, strings.TrimSpace(string(text)))
	}
	switch {
	case len(texts) > 0:
		return strings.Join(texts, "\n\n"), nil
	case p.stated != "":
		return "Licensed under " + p.stated + ". The package holds no copy of the text.", nil
	}
	return "", fmt.Errorf("%s has no licence", p.folder)
}
