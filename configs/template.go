package configs

import (
	_ "embed"
	"strings"
	"text/template"

	"github.com/pelletier/go-toml/v2"
)

//go:embed init.toml.tmpl
var initTemplate string

// Commented gives a config of the named rules that explains every key. All keys
// but the rules are commented out, at their defaults.
func Commented(rules string) (string, error) {
	config, err := Default(rules)
	if err != nil {
		return "", err
	}
	machine, err := toml.Marshal(config.Machine)
	if err != nil {
		return "", err
	}
	var text strings.Builder
	err = template.Must(template.New("init").Parse(initTemplate)).Execute(&text, struct {
		*Config
		MachineLines []string
	}{config, strings.Split(strings.TrimSpace(string(machine)), "\n")})
	return text.String(), err
}
