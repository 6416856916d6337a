# make setup-install   installs what the tests of the packaging need
# make test-install    builds the tarball, installs from it and from its Debian package, and uses
#                      what was installed; ONLY=TEXT keeps the tests whose name holds TEXT
#
# They build everything twice more, so `make test` leaves them out.
.PHONY: setup-install test-install

setup-install: setup-deb
	@tools/setup.sh g++ git mandoc ninja-build python3 zsh

test-install: libraries $(filter setup-install,$(MAKECMDGOALS))
	@python3 -B -m unittest discover --verbose --start-directory tests/install -k '*$(ONLY)*'
