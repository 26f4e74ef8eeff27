// Package tomlfile decodes TOML that a person wrote, and reports each fault at
// its line in the words of the file, not of Go.
package tomlfile

import (
	"errors"
	"reflect"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/evolve/evolve/internal/text"
	"github.com/evolve/evolve/sim"
)

// Decode fills a struct. A key that the struct lacks is an error that names the
// nearest one it has.
func Decode(source sim.Source, into any) error {
	return explain(source, into, decoder(source).DisallowUnknownFields().Decode(into))
}

// Peek is like [Decode], but passes over unknown keys.
func Peek(source sim.Source, into any) error {
	return explain(source, into, decoder(source).Decode(into))
}

func decoder(source sim.Source) *toml.Decoder {
	return toml.NewDecoder(strings.NewReader(document(source)))
}

func document(source sim.Source) string { return strings.Join(source.Lines(), "\n") }

func explain(source sim.Source, into any, err error) error {
	if err == nil {
		return nil
	}
	fault, ok := errors.AsType[*toml.DecodeError](err)
	if !ok {
		return source.Errorf(0, 0, "%s", strings.TrimPrefix(err.Error(), "toml: "))
	}
	line, column := fault.Position()
	key, kinds := strings.Join(fault.Key(), "."), map[string]string{}
	known := keys(reflect.ValueOf(into), "", kinds)
	if _, unknown := errors.AsType[*toml.StrictMissingError](err); unknown {
		return source.Errorf(line, column, "unknown key %q", key).WithFix("did you mean %q?", nearest(key, known))
	}
	message := strings.TrimPrefix(fault.Error(), "toml: ")
	if kind := kinds[strings.ToLower(key)]; kind != "" && strings.HasPrefix(message, "cannot ") {
		message = key + " must be " + kind
	} else if strings.Contains(message, "expected") || strings.Contains(message, "invalid character") {
		return source.Errorf(line, column, "%s", message).WithFix(`a line is [table] or key = value, with text in "straight quotes"; a comment starts with #`)
	}
	return source.Errorf(line, column, "%s", message)
}

// nearest prefers a known key of the same name in another table.
func nearest(key string, known []string) string {
	name := key[strings.LastIndex(key, ".")+1:]
	for _, candidate := range known {
		if strings.HasSuffix("."+candidate, "."+strings.ToLower(name)) {
			return candidate
		}
	}
	return text.Nearest(key, known)
}

// keys lists the dotted keys of a struct, and notes what kind of value each takes.
func keys(value reflect.Value, prefix string, kinds map[string]string) (known []string) {
	for value.Kind() == reflect.Pointer || value.Kind() == reflect.Interface {
		value = value.Elem()
	}
	if value.Kind() != reflect.Struct {
		return nil
	}
	for field, inner := range value.Fields() {
		name, _, _ := strings.Cut(field.Tag.Get("toml"), ",")
		switch {
		case field.Anonymous && name == "":
			known = append(known, keys(inner, prefix, kinds)...)
		case name != "" && name != "-":
			kinds[prefix+name] = kindOf(field.Type)
			known = append(append(known, prefix+name), keys(inner, prefix+name+".", kinds)...)
		}
	}
	return known
}

func kindOf(t reflect.Type) string {
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	switch t.Kind() {
	case reflect.Bool:
		return "true or false"
	case reflect.Int, reflect.Int64:
		return "a whole number"
	case reflect.Float64:
		return "a number"
	case reflect.String:
		return "text in quotes"
	case reflect.Slice:
		return "a list in square brackets"
	case reflect.Map, reflect.Interface:
		return "a table"
	case reflect.Struct:
		if _, isText := reflect.PointerTo(t).MethodByName("UnmarshalText"); isText {
			return "text in quotes"
		}
		return "a table"
	}
	return ""
}

// Has reports whether the source sets a dotted key.
func Has(source sim.Source, key string) bool {
	_, exact := locate(source, key)
	return exact
}

// Errorf describes a fault at a dotted key, or else at the table that would hold it.
func Errorf(source sim.Source, key, format string, args ...any) *sim.Error {
	place, _ := locate(source, key)
	return source.Errorf(place.Line, place.Column, format, args...)
}

func locate(source sim.Source, key string) (place unstable.Position, exact bool) {
	var parser unstable.Parser
	parser.Reset([]byte(document(source)))
	key = strings.ToLower(key)
	var visit func(node *unstable.Node, prefix string) string
	visit = func(node *unstable.Node, prefix string) string {
		var last *unstable.Node
		for parts := node.Key(); parts.Next(); {
			last = parts.Node()
			prefix += strings.ToLower(string(last.Data)) + "."
		}
		if !exact && strings.HasPrefix(key+".", prefix) {
			place, exact = parser.Shape(last.Raw).Start, prefix == key+"."
		}
		if node.Kind == unstable.KeyValue && node.Value().Kind == unstable.InlineTable {
			for entries := node.Value().Children(); entries.Next(); {
				visit(entries.Node(), prefix)
			}
		}
		return prefix
	}
	table := ""
	for !exact && parser.NextExpression() {
		if node := parser.Expression(); node.Kind == unstable.KeyValue {
			visit(node, table)
		} else {
			table = visit(node, "")
		}
	}
	return place, exact
}
