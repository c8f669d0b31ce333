package app

import "github.com/spf13/cobra"

func answerCommand() *cobra.Command { return &cobra.Command{Use: "answer", Hidden: true} }
