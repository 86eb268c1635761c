import sys

if sys.argv[1:] != ["group=1"]:
    sys.exit("no group given")
sys.exit(42)
