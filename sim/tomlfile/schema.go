package tomlfile

import (
	"reflect"
	"slices"
	"strings"

	"github.com/evolve/evolve/internal/plumbing/text"
)

// A Kind is what a key takes, in the words of a message.
type Kind string

// The kinds of value.
const (
	Switch Kind = "true or false"
	Whole  Kind = "a whole number"
	Number Kind = "a number"
	Text   Kind = "text in quotes"
	List   Kind = "a list in square brackets"
	Table  Kind = "a table"
)

// A Schema is the dotted keys of a struct, and the kind of each.
type Schema struct {
	keys  []string // in the struct's order
	kinds map[string]Kind
}

// SchemaOf reads a struct's tags. A field of type any counts as what it holds.
func SchemaOf(value any) Schema {
	schema := Schema{kinds: map[string]Kind{}}
	schema.add(reflect.ValueOf(value), "")
	return schema
}

// Kind is empty for a key that the struct lacks.
func (s Schema) Kind(key string) Kind { return s.kinds[strings.ToLower(key)] }

func (s *Schema) add(value reflect.Value, prefix string) {
	for value.Kind() == reflect.Pointer || value.Kind() == reflect.Interface {
		value = value.Elem()
	}
	if value.Kind() != reflect.Struct {
		return
	}
	for field, inner := range value.Fields() {
		name, _, _ := strings.Cut(field.Tag.Get("toml"), ",")
		switch {
		case field.Anonymous && name == "":
			s.add(inner, prefix)
		case name != "" && name != "-":
			s.keys = append(s.keys, prefix+name)
			s.kinds[prefix+name] = kindOf(field.Type)
			s.add(inner, prefix+name+".")
		}
	}
}

func kindOf(t reflect.Type) Kind {
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	if _, isText := reflect.PointerTo(t).MethodByName("UnmarshalText"); isText {
		return Text
	}
	switch t.Kind() {
	case reflect.Bool:
		return Switch
	case reflect.Int, reflect.Int64:
		return Whole
	case reflect.Float64:
		return Number
	case reflect.String:
		return Text
	case reflect.Slice:
		return List
	case reflect.Map, reflect.Interface, reflect.Struct:
		return Table
	}
	return ""
}

// closest is the key that was most likely meant, or empty. Only the last part of
// a key is compared, so that one in the wrong table is found.
func (s Schema) closest(key string) string {
	table, name := splitKey(strings.ToLower(key))
	var near, far []string
	for _, known := range s.keys {
		if knownTable, _ := splitKey(known); knownTable == table {
			near = append(near, known)
		} else {
			far = append(far, known)
		}
	}
	keys := slices.Concat(near, far)
	names := make([]string, len(keys))
	for i, known := range keys {
		_, names[i] = splitKey(known)
	}
	if at := slices.Index(names, text.Closest(name, names)); at >= 0 {
		return keys[at]
	}
	return ""
}

func splitKey(key string) (table, name string) {
	dot := strings.LastIndex(key, ".")
	return key[:dot+1], key[dot+1:]
}
