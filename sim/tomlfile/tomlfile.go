// Package tomlfile decodes TOML that a person wrote, and reports each fault at
// its line in the words of the file, not of Go.
package tomlfile

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/evolve/evolve/sim"
)

// Decode fills a struct. A key that the struct lacks is an error that names a
// close one, if there is any.
func Decode(source sim.Source, into any) error {
	schema := SchemaOf(into)
	return explain(source, schema, decoder(document(source)).DisallowUnknownFields().Decode(into))
}

// Peek is like [Decode], but passes over unknown keys.
func Peek(source sim.Source, into any) error {
	schema := SchemaOf(into)
	return explain(source, schema, decoder(document(source)).Decode(into))
}

// DecodeTable is like [Decode] for the one table of that name, whose type is
// known only at run time. The schema is that of the whole file.
func DecodeTable(source sim.Source, schema Schema, name string, into any) error {
	var tables map[string]any
	if err := Peek(source, &tables); err != nil {
		return err
	}
	for _, key := range slices.Sorted(maps.Keys(tables)) {
		if !strings.EqualFold(key, name) {
			continue
		}
		if _, isTable := tables[key].(map[string]any); !isTable {
			return Errorf(source, name, "%s must be %s", name, Table)
		}
		alone, err := toml.Marshal(tables[key])
		if err == nil {
			err = decoder(string(alone)).DisallowUnknownFields().Decode(into)
		}
		if fault, ok := errors.AsType[*toml.DecodeError](err); ok {
			key := name + "." + strings.Join(fault.Key(), ".")
			place, _ := locate(source, key)
			return keyError(source.Errorf(place.Line, place.Column, "%s", messageOf(fault)), schema, key, err)
		} else if err != nil {
			return Errorf(source, name, "%s", messageOf(err))
		}
	}
	return nil
}

func decoder(document string) *toml.Decoder { return toml.NewDecoder(strings.NewReader(document)) }

func document(source sim.Source) string { return strings.Join(source.Lines(), "\n") }

func messageOf(err error) string { return strings.TrimPrefix(err.Error(), "toml: ") }

func explain(source sim.Source, schema Schema, err error) error {
	if err == nil {
		return nil
	}
	if fault, ok := errors.AsType[*toml.DecodeError](decoder(document(source)).Decode(new(map[string]any))); ok {
		return syntaxError(source, fault)
	}
	fault, ok := errors.AsType[*toml.DecodeError](err)
	if !ok {
		return source.Errorf(0, 0, "%s", messageOf(err))
	}
	line, column := fault.Position()
	return keyError(source.Errorf(line, column, "%s", messageOf(fault)), schema, strings.Join(fault.Key(), "."), err)
}

// keyError rewords a fault whose cause is an unknown key, or a value of the wrong kind.
func keyError(fault *sim.Error, schema Schema, key string, cause error) *sim.Error {
	if _, unknown := errors.AsType[*toml.StrictMissingError](cause); unknown {
		fault.Message = fmt.Sprintf("unknown key %q", key)
		if closest := schema.closest(key); closest != "" {
			fault.Fix = fmt.Sprintf("did you mean %q?", closest)
		}
	} else if kind := schema.Kind(key); kind != "" && strings.HasPrefix(fault.Message, "cannot ") {
		fault.Message = fmt.Sprintf("%s must be %s", key, kind)
	}
	return fault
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
