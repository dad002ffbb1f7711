# Run by CPack on the staged files: where Debian's policy differs from a plain installation.
set(share ${CPACK_TEMPORARY_INSTALL_DIRECTORY}/usr/share)
file(RENAME ${share}/zsh/site-functions ${share}/zsh/vendor-completions)
execute_process(COMMAND gzip -9n ${share}/man/man1/nespas.1 COMMAND_ERROR_IS_FATAL ANY)
