package cli

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"turnout/backend/store"
)

func (app *App) backupCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "backup [FILE | FOLDER]",
		Short: "Copy all your data to one file",
		Long: `Writes the runs, experiments, pipelines, personas, studies and settings to one file,
and prints its path. It is safe while Turnout runs. API keys are not in it.`,
		Example: `  turnout backup
  turnout backup /media/drive/turnout.db`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(c *cobra.Command, args []string) error {
			home, err := app.DataFolder()
			if err != nil {
				return err
			}
			path := "."
			if len(args) > 0 {
				path = args[0]
			}
			if found, err := os.Stat(path); err == nil && found.IsDir() {
				path = filepath.Join(path, store.BackupName())
			}
			if err := store.Backup(c.Context(), home, path); err != nil {
				return err
			}
			fmt.Println(path)
			return nil
		},
	}
}

func (app *App) restoreCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "restore FILE",
		Short: "Put a backup in place of your data",
		Long: `Checks a backup, keeps a copy of the present data, and puts the backup in its place.
The window may stay open, but nothing may be running. A participant who has withdrawn
since the backup stays withdrawn.`,
		Example: "  turnout restore turnout-2027-01-02-093000.db",
		Args:    cobra.ExactArgs(1),
		RunE: func(c *cobra.Command, args []string) error {
			home, err := app.DataFolder()
			if err != nil {
				return err
			}
			kept, err := store.Restore(c.Context(), home, args[0])
			if err == nil {
				fmt.Printf("Restored %s. The former data is kept as %s\n", args[0], kept)
			}
			return err
		},
	}
}
