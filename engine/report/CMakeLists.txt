cmutate_component(report SOURCES console.cpp terminal_style.cpp PUBLIC cmutate_ports)
