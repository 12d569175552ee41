// The body of a library that only has to exist under its name.
typedef int NothingToDefine;
