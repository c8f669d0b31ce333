package app

import "github.com/spf13/cobra"

func studyCommand() *cobra.Command { return &cobra.Command{Use: "study", Hidden: true} }
