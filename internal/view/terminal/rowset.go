package terminal

import (
	"bufio"
	"encoding/csv"
	"encoding/hex"
	"fmt"
	"io"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/evolve/evolve/internal/plumbing/text"
	"github.com/evolve/evolve/runs"
)

// A table is bounded, since it must be held whole to find its widths.
const (
	mostRows       = 100_000
	mostTableBytes = 100 << 20
	leastCellBytes = 16 // what even an empty cell takes in memory
)

// RowsAsTable writes a query's answer for a person. Text of several lines, such
// as a warrior's source, takes several.
func RowsAsTable(out io.Writer, answer runs.Rowset) error {
	var lines [][]string
	widths := slices.Repeat([]int{leastCellBytes}, len(answer.Columns))
	count, lineBytes := 0, leastCellBytes*len(widths)
	for row := range answer.Rows {
		count++
		if count > mostRows {
			return fmt.Errorf("a table is limited to %s rows: add a LIMIT, or ask for -csv or -json", text.Count(mostRows))
		}
		top := len(lines)
		for column, value := range row {
			if number, ok := value.(float64); ok && math.Abs(number) >= 0.01 {
				value = strconv.FormatFloat(number, 'f', 3, 64)
			}
			line := top
			for part := range strings.SplitSeq(strings.TrimRight(spell(value), "\r\n"), "\n") {
				if line == len(lines) {
					lines = append(lines, make([]string, len(row)))
				}
				lines[line][column] = part
				line++
				if wider := len(part) - widths[column]; wider > 0 {
					widths[column] += wider
					lineBytes += wider
				}
				if len(lines)*lineBytes > mostTableBytes {
					return fmt.Errorf("a table is limited to %d MB: select less, or ask for -csv or -json", mostTableBytes>>20)
				}
			}
		}
	}
	buffered := bufio.NewWriter(out)
	Table(buffered, answer.Columns, lines)
	return buffered.Flush()
}

func spell(value any) string {
	switch value := value.(type) {
	case nil:
		return ""
	case []byte:
		return hex.EncodeToString(value)
	case float64:
		return strconv.FormatFloat(value, 'f', -1, 64)
	}
	return fmt.Sprint(value)
}

// RowsAsCSV writes a query's answer for a spreadsheet. Text that one would take
// for a formula gets an apostrophe before it.
func RowsAsCSV(out io.Writer, answer runs.Rowset) error {
	writer := csv.NewWriter(out)
	record := make([]string, len(answer.Columns))
	for i, column := range answer.Columns {
		record[i] = inert(column)
	}
	if err := writer.Write(record); err != nil {
		return err
	}
	for row := range answer.Rows {
		for i, value := range row {
			if words, ok := value.(string); ok {
				value = inert(words)
			}
			record[i] = spell(value)
		}
		if err := writer.Write(record); err != nil {
			return err
		}
	}
	writer.Flush()
	return writer.Error()
}

var formula = regexp.MustCompile(`^[\s\pZ]*[-=+@－＝＋＠]`)

func inert(words string) string {
	words = text.Block(words)
	if formula.MatchString(words) {
		return "'" + words
	}
	return words
}

// RowsAsJSON writes a query's answer as an array of objects, one to a line. A
// column whose name is taken gets a number after it.
func RowsAsJSON(out io.Writer, answer runs.Rowset) error {
	var keys []string
	for _, column := range answer.Columns {
		key := column
		for n := 2; slices.Contains(keys, jsonValue(key)); n++ {
			key = fmt.Sprintf("%s_%d", column, n)
		}
		keys = append(keys, jsonValue(key))
	}
	buffered, separator := bufio.NewWriter(out), ""
	fmt.Fprint(buffered, "[")
	for row := range answer.Rows {
		members := make([]string, len(row))
		for i, value := range row {
			members[i] = keys[i] + ":" + jsonValue(value)
		}
		if _, err := fmt.Fprintf(buffered, "%s{%s}", separator, strings.Join(members, ",")); err != nil {
			return err
		}
		separator = ",\n"
	}
	fmt.Fprint(buffered, "]\n")
	return buffered.Flush()
}

func jsonValue(value any) string {
	if blob, ok := value.([]byte); ok {
		value = spell(blob)
	}
	encoded, err := text.JSON(value)
	if err != nil {
		return "null" // JSON has no infinity
	}
	return string(encoded)
}
