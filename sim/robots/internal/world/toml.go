package world

import (
	"errors"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/evolve/evolve/sim"
)

// A document knows where each key of a TOML file is, and keeps the first fault
// that is found in its values.
type document struct {
	source sim.Source
	keys   []placedKey // in the file's order, each table before its keys
	fault  *sim.Error
}

type placedKey struct {
	path   []string
	offset int
}

// maxKeyDepth is that of actions.kick.cost, and one more to be told is unknown.
const maxKeyDepth = 4

func decodeTOML(source sim.Source, into any) (*document, error) {
	source.Text = strings.Join(source.Lines(), "\n")
	if err := toml.Unmarshal([]byte(source.Text), into); err != nil {
		var line, column int
		if fault, ok := errors.AsType[*toml.DecodeError](err); ok {
			line, column = fault.Position()
		}
		return nil, source.Errorf(line, column, "%s", strings.TrimPrefix(err.Error(), "toml: "))
	}
	d := &document{source: source}
	var parser unstable.Parser
	var table []string
	for parser.Reset([]byte(source.Text)); parser.NextExpression(); {
		if node := parser.Expression(); node.Kind == unstable.KeyValue {
			d.addKeys(table, node)
		} else {
			table = d.addKeys(nil, node)
		}
	}
	return d, nil
}

// addKeys notes the keys of a table's header or of a pair, and gives its path.
func (d *document) addKeys(path []string, node *unstable.Node) []string {
	for parts := node.Key(); parts.Next() && len(path) < maxKeyDepth; {
		path = append(slices.Clip(path), string(parts.Node().Data))
		d.keys = append(d.keys, placedKey{path, int(parts.Node().Raw.Offset)})
	}
	if node.Kind == unstable.KeyValue && node.Value().Kind == unstable.InlineTable {
		for pairs := node.Value().Children(); pairs.Next(); {
			d.addKeys(path, pairs.Node())
		}
	}
	return path
}

// fail notes a fault at a dotted key, or at the nearest table around it that
// the file has.
func (d *document) fail(key, format string, args ...any) *sim.Error {
	if d.fault != nil {
		return &sim.Error{}
	}
	line, longest := 0, 0
	for _, placed := range d.keys {
		if len(placed.path) > longest && strings.HasPrefix(key+".", strings.Join(placed.path, ".")+".") {
			line, longest = 1+strings.Count(d.source.Text[:placed.offset], "\n"), len(placed.path)
		}
	}
	d.fault = d.source.Errorf(line, 0, format, args...)
	return d.fault
}

func (d *document) inRange(key string, value, least, most int) {
	if value < least || value > most {
		d.fail(key, "%s is %d, but must be from %d to %d", key, value, least, most)
	}
}

// oneOf gives the index of a value among the choices, whatever its letter case.
func (d *document) oneOf(key, value string, choices []string) int {
	index := slices.IndexFunc(choices, func(choice string) bool { return strings.EqualFold(choice, value) })
	if index < 0 {
		d.fail(key, "%s is %q, but must be one of %q", key, value, choices)
	}
	return max(index, 0)
}
