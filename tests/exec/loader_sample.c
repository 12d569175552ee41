// The object that loader_test loads: it has a call, an imported datum and a table of addresses.
extern int imported_function(int value);
extern const int imported_number;

static const char *const words[] = {"one", "three", "seven"};

int sample(int index) { return imported_function(words[index][0]) + imported_number; }
