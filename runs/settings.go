package runs

import (
	"encoding/json"

	"github.com/pelletier/go-toml/v2"
)

// flatSettings gives a config's values by dotted key, such as search.population.
func flatSettings(config string) (map[string]any, error) {
	var tables map[string]any
	if err := toml.Unmarshal([]byte(config), &tables); err != nil {
		return nil, err
	}
	settings := map[string]any{}
	for name, value := range tables {
		table, isTable := value.(map[string]any)
		if !isTable {
			settings[name] = value
		}
		for key, setting := range table {
			settings[name+"."+key] = setting
		}
	}
	return settings, nil
}

// settingsJSON gives them as an object for SQL's json_each. A store takes any
// text for a config, and one that is not TOML has no settings.
func settingsJSON(config string) string {
	settings, _ := flatSettings(config)
	members := map[string]json.RawMessage{}
	for key, value := range settings {
		members[key], _ = json.Marshal(value) // an infinity becomes null
	}
	object, _ := json.Marshal(members)
	return string(object)
}

// storeSettings fills the table settings from a run's config.
func (t *transaction) storeSettings(runID int64, config string) {
	t.exec(`DELETE FROM settings WHERE run_id = ?`, runID)
	t.exec(`INSERT INTO settings SELECT ?, key, value FROM json_each(?)`, runID, settingsJSON(config))
}
