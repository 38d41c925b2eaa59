# shellcheck shell=bash
# Bash completion for cudafit. Commands, flags and choices are read from the program's own --help.

_cudafit_commands() {
	"$1" --help 2>/dev/null | sed -n '/^Commands:/,/^$/s/^  \([a-z]\{1,\}\) .*/\1/p'
}

# One line for each flag of a command: "--format table|json", or "--quick".
_cudafit_flags() {
	"$1" "$2" --help 2>/dev/null | sed -n '/^Flags:/,/^$/s/^  \(--[a-z0-9-]*\( [^ ]\{1,\}\)\{0,1\}\).*/\1/p'
}

_cudafit() {
	local program=${COMP_WORDS[0]} current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]}
	local words='' flag value

	# Bash splits --format=json at the equals sign.
	if [[ $current == = ]]; then
		current=
	elif [[ $previous == = ]]; then
		previous=${COMP_WORDS[COMP_CWORD - 2]}
	fi
	if ((COMP_CWORD == 1)); then
		words="$(_cudafit_commands "$program") --help --version"
	else
		while read -r flag value; do
			if [[ $current == -* ]]; then
				words+=" $flag"
			elif [[ $flag == "$previous" && $value == [a-z]* ]]; then
				words=${value//|/ }
			fi
		done < <(_cudafit_flags "$program" "${COMP_WORDS[1]}")
	fi
	mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
}

complete -o default -F _cudafit cudafit
